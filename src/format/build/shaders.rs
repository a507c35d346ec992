//! `[shader.NAME]`, `[[effect]]`, and the `shader` and `params` keys of items.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::{Span, printable};
use crate::format::tables::{EffectTable, SceneFile, ShaderTable};
use crate::format::value::{Named, Table};
use crate::import::Fault;
use crate::scene::{Effect, EffectSource, Id, Image};
use crate::shader::{Param, ParamError, Params, Shader, ShaderError};

impl Builder<'_, '_> {
    pub(super) fn add_shaders(&mut self, tables: &SceneFile) {
        let mut first = FxHashMap::default();
        self.shaders = self.add_named("shader", &tables.shader, |builder, table| {
            let mut shader = builder.shader(table)?;
            let key = (shader.code().clone(), shader.param_names().map(str::to_owned).collect::<Vec<_>>());
            shader.share_program(first.entry(key).or_insert(shader.clone()));
            Some(shader)
        });
    }

    pub(super) fn effect(&mut self, table: &EffectTable, _: Span) -> Option<Effect> {
        let (shader, params) = self.material(&table.shader, &table.params, None)?;
        Some(table.over(Effect { params, ..Effect::new(shader, EffectSource::default()) }))
    }

    /// An item's shader and its own values. With `params` alone, they go over those of its `layer`.
    pub(super) fn material(
        &self,
        shader: &Key<String>,
        params: &Key<Named<Param>>,
        layer: Option<(Id<Shader>, &Params)>,
    ) -> Option<(Id<Shader>, Params)> {
        let (id, inherited) = match (shader.given(), layer) {
            (Some((name, span)), _) => (self.shaders.find(name, span)??, Params::new()),
            _ if shader.is_mistaken() => return None,
            (None, Some((id, inherited))) if !params.is_absent() => (id, inherited.clone()),
            (None, None) => {
                self.needless(params, "params", "without a `shader`");
                return None;
            }
            _ => return None,
        };
        Some((id, self.overridden(inherited, params, &self.scene[id])))
    }

    fn shader(&mut self, table: &ShaderTable) -> Option<Shader> {
        let (written, span) = table.file.given()?;
        let path = self.files.locate(self.report.file, written);
        let text = self.files.text(&path).map_err(|fault| self.report.error(span, || Message::of_fault(&fault)));
        let textures = self.textures(table)?;
        let textures: Vec<_> = textures.iter().map(|(name, image)| (*name, &self.scene[*image])).collect();
        let text = text.ok()?;
        let message = |error: &ShaderError| {
            let message = Message::of_fault(&Fault { line: error.line, ..Fault::new(&path, &error.message) });
            match error.line.and_then(|line| Some((line, text.lines().nth(line - 1)?.trim()))) {
                Some((line, quoted)) => message.note(format!("line {line} is `{}`", printable(quoted, 120))),
                None => message,
            }
        };
        let compiled = Shader::with_textures(&text, &textures);
        let mut shader = compiled.map_err(|error| self.report.error(span, || message(&error))).ok()?;
        if let Some(warning) = shader.warning() {
            self.report.warning(span, || message(warning));
        }
        table.apply(&mut shader);
        shader.params = self.overridden(Params::new(), &table.params, &shader);
        Some(shader)
    }

    /// `None` if any is mistaken, since the shader's calls to it would be reported too.
    fn textures<'t>(&mut self, table: &'t ShaderTable) -> Option<Vec<(&'t str, Id<Image>)>> {
        let Some(textures) = table.textures.value() else { return table.textures.is_absent().then(Vec::new) };
        let found: Vec<_> =
            textures.iter().map(|(name, image)| Some((name.as_str(), self.find_image(image)?))).collect();
        found.into_iter().collect()
    }

    fn overridden(&self, mut params: Params, key: &Key<Named<Param>>, shader: &Shader) -> Params {
        for (name, value) in key.value().into_iter().flatten() {
            let Some((value, span)) = value.given() else { continue };
            if self.check_param(shader, name, *value, span).is_some() {
                params.set(name, *value);
            }
        }
        params
    }

    /// `None`, and a mistake, unless the shader has that member and the value fits it.
    pub(super) fn check_param(&self, shader: &Shader, name: &str, value: Param, span: Span) -> Option<()> {
        let message = |error| match error {
            ParamError::Unknown(_) if shader.param_names().next().is_none() => {
                Message::new(error).note("its file has no `struct Params`")
            }
            ParamError::Unknown(_) => Message::new(error).suggest(name, shader.param_names()),
            _ => Message::new(error),
        };
        shader.check_param(name, value).map_err(|error| self.report.error(span, || message(error))).ok()
    }
}
