//! A workaround for Mesa's OpenGL 3.3.

/// On Linux, runs the same command again in this process, with compute shaders hidden from Mesa's OpenGL.
///
/// Mesa offers that extension on OpenGL 3.3, and wgpu 30 then takes the driver for a newer one: it loses
/// the device, or binds every texture to one unit. Only the environment can hide the extension, and
/// changing a running process's is `unsafe`. Pixloom uses no compute shader.
pub fn hide_compute_shaders() {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;
        use std::{env, process};

        const VARIABLE: &str = "MESA_EXTENSION_OVERRIDE";
        if let (None, Ok(program)) = (env::var_os(VARIABLE), env::current_exe()) {
            let mut command = process::Command::new(program);
            // It returns only if it fails, and newer drivers do not need it.
            _ = command.args(env::args_os().skip(1)).env(VARIABLE, "-GL_ARB_compute_shader").exec();
        }
    }
}
