//! A workaround for Mesa's OpenGL 3.3.

use pixloom::RenderError;

/// For an error from opening a device: runs the same command again with compute shaders hidden from
/// Mesa, or returns the error if that cannot help.
///
/// Mesa offers the extension on OpenGL 3.3, where wgpu 30 then compiles a shader that needs 4.3 and
/// loses the device. Only the environment can hide it, and changing a running process's is `unsafe`.
pub fn retry_without_compute(error: RenderError) -> RenderError {
    #[cfg(target_os = "linux")]
    {
        use std::os::unix::process::CommandExt;
        use std::{env, process};

        const VARIABLE: &str = "MESA_EXTENSION_OVERRIDE";
        if let (RenderError::Device(_), None, Ok(program)) = (&error, env::var_os(VARIABLE), env::current_exe()) {
            let mut command = process::Command::new(program);
            _ = command.args(env::args_os().skip(1)).env(VARIABLE, "-GL_ARB_compute_shader").exec();
        }
    }
    error
}
