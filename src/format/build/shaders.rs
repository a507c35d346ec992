//! `[shader.NAME]`, `[[effect]]`, and the `shader` and `params` keys of items.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::names::Declared;
use crate::format::key::Key;
use crate::format::report::Message;
use crate::format::source::{Span, printable};
use crate::format::tables::SceneFile;
use crate::format::tables::shader::{ParamsTable, ShaderTable};
use crate::import::Fault;
use crate::scene::{Effect, EffectSource, Id, Image};
use crate::shader::{ParamError, Params, Shader, ShaderError};

impl<'a> Builder<'a, '_> {
    pub(super) fn add_shaders(&mut self, tables: &'a SceneFile) {
        let mut declared: Vec<_> = tables.shader.value().into_iter().flatten().collect();
        declared.sort_by_key(|(_, table)| table.span());
        let mut first = FxHashMap::default();
        for (name, table) in declared {
            let mut shader = table.given().and_then(|(table, span)| self.shader(table, span));
            if let Some(shader) = &mut shader {
                let key = (shader.code().clone(), shader.param_names().map(str::to_owned).collect::<Vec<_>>());
                let same = first.entry(key).or_insert_with(|| shader.clone());
                shader.share_program(same);
            }
            let id = shader.map(|shader| self.scene.add_named(name, shader));
            self.shaders.insert(name, table.span().unwrap_or_default(), id);
        }
    }

    pub(super) fn add_effects(&mut self, tables: &'a SceneFile) {
        let mut names = Declared::new("effect", false, self.report);
        for (table, span) in tables.effect.items() {
            names.declare(&table.name, ());
            if self.required(&table.shader, "shader", span).is_some()
                && let Some((shader, params)) = self.material(&table.shader, &table.params, None)
            {
                let on = table.on.or(EffectSource::default());
                self.add(&table.name, Effect { shader, params, on, visible: table.visible.or(true) });
            }
        }
    }

    /// An item's shader and its own values. With `params` alone, they go over those of its `layer`.
    pub(super) fn material(
        &self,
        shader: &Key<String>,
        params: &Key<ParamsTable>,
        layer: Option<(Id<Shader>, &Params)>,
    ) -> Option<(Id<Shader>, Params)> {
        let (id, inherited) = match (shader, layer) {
            (Key::Given(name, span), _) => (self.shaders.find(name, *span)??, Params::new()),
            (Key::Absent, Some((id, inherited))) if !params.is_absent() => (id, inherited.clone()),
            (Key::Absent, None) => {
                self.needless(params, "params", "without a `shader`");
                return None;
            }
            _ => return None,
        };
        Some((id, self.overridden(inherited, params, &self.scene[id])))
    }

    fn shader(&mut self, table: &ShaderTable, span: Span) -> Option<Shader> {
        let (written, span) = self.required(&table.file, "file", span)?;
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
        shader.margin = table.margin.or(0);
        shader.params = self.overridden(Params::new(), &table.params, &shader);
        Some(shader)
    }

    /// `None` if any is mistaken, since the shader's calls to it would be reported too.
    fn textures<'t>(&mut self, table: &'t ShaderTable) -> Option<Vec<(&'t str, Id<Image>)>> {
        let Some((textures, span)) = table.textures.given() else { return table.textures.is_absent().then(Vec::new) };
        if textures.len() > Shader::MAX_TEXTURES {
            self.report.error(span, || format!("a shader may have up to {} `textures`", Shader::MAX_TEXTURES));
            return None;
        }
        let found: Vec<_> =
            textures.iter().map(|(name, image)| Some((name.as_str(), self.find_image(image)?))).collect();
        found.into_iter().collect()
    }

    fn overridden(&self, mut params: Params, key: &Key<ParamsTable>, shader: &Shader) -> Params {
        for (name, value) in key.value().into_iter().flatten() {
            let Some((value, span)) = value.given() else { continue };
            match shader.check_param(name, value.0) {
                Ok(()) => params.set(name, value.0),
                Err(error) => self.report.error(span, || match error {
                    ParamError::Unknown(_) if shader.param_names().next().is_none() => {
                        Message::new(error).note("its file has no `struct Params`")
                    }
                    ParamError::Unknown(_) => Message::new(error).suggest(name, shader.param_names()),
                    _ => Message::new(error),
                }),
            }
        }
        params
    }
}
