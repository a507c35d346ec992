//! The members of a shader's `Params`, and where their values lie in the packed texels.

use naga::{Handle, Module, ScalarKind, Type, TypeInner};

use super::error::{ParamError, Refusal, refuse};
use super::params::Param;

/// 16 bytes of packed values.
pub(crate) type Texel = [u32; 4];

/// The most members that `Params` may have.
const MAX_MEMBERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scalar {
    F32,
    I32,
    U32,
}

impl Scalar {
    pub(super) fn wgsl(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::I32 => "i32",
            Self::U32 => "u32",
        }
    }

    /// The bits of a number as this type, if the type can hold it.
    fn bits(self, number: f64) -> Option<u32> {
        match self {
            Self::F32 => Some(number as f32).filter(|number| number.is_finite()).map(f32::to_bits),
            Self::I32 => (f64::from(number as i32) == number).then_some(number as i32 as u32),
            Self::U32 => (f64::from(number as u32) == number).then_some(number as u32),
        }
    }
}

#[derive(Debug)]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) scalar: Scalar,
    /// 1 for a scalar.
    pub(super) length: usize,
    pub(super) texel: usize,
    /// Its first component in that texel. No member crosses into the next texel.
    pub(super) component: usize,
}

impl Member {
    /// The value's bits in the first `length` components, if it fits this member.
    fn encode(&self, value: Param) -> Option<Texel> {
        let numbers = match (value, self.length) {
            (Param::Number(x), 1) => [x, 0.0, 0.0, 0.0],
            (Param::Vec2(v), 2) => [v.x, v.y, 0.0, 0.0],
            (Param::Vec3(v), 3) => [v.x, v.y, v.z, 0.0],
            (Param::Vec4(v), 4) => v.to_array(),
            (Param::Color(color), 3 | 4) if self.scalar == Scalar::F32 => color.to_unit().as_dvec4().to_array(),
            _ => return None,
        };
        let [x, y, z, w] = numbers.map(|number| self.scalar.bits(number));
        Some([x?, y?, z?, w?])
    }

    fn expected(&self) -> String {
        let number = match self.scalar {
            Scalar::F32 => "finite number",
            Scalar::I32 => "whole number",
            Scalar::U32 => "unsigned whole number",
        };
        match (self.length, self.scalar) {
            (1, _) => format!("one {number}"),
            (3 | 4, Scalar::F32) => format!("a colour or {} {number}s", self.length),
            (length, _) => format!("{length} {number}s"),
        }
    }
}

/// A shader's `Params`. It is empty if the shader has none.
#[derive(Debug, Default)]
pub(super) struct ParamLayout {
    pub(super) members: Vec<Member>,
}

impl ParamLayout {
    pub(super) fn of(module: &Module, params: Handle<Type>) -> Result<Self, Refusal> {
        let span = module.types.get_span(params);
        let TypeInner::Struct { members: declared, .. } = &module.types[params].inner else {
            return refuse(span, "`Params` must be a struct");
        };
        if declared.len() > MAX_MEMBERS {
            return refuse(span, format!("`Params` has {} members, and the limit is {MAX_MEMBERS}", declared.len()));
        }
        let (mut members, mut texel, mut component) = (Vec::new(), 0, 0);
        for member in declared {
            let name = member.name.clone().unwrap_or_default();
            let Some((scalar, length)) = numeric(&module.types[member.ty].inner) else {
                return refuse(
                    span,
                    format!("the parameter `{name}` must be an f32, an i32, a u32 or a vector of them"),
                );
            };
            if component + length > 4 {
                (texel, component) = (texel + 1, 0);
            }
            members.push(Member { name, scalar, length, texel, component });
            component += length;
        }
        Ok(Self { members })
    }

    pub(super) fn texel_count(&self) -> usize {
        self.members.last().map_or(0, |member| member.texel + 1)
    }

    /// Writes a value into its place, unless it has none.
    pub(super) fn write(&self, name: &str, value: Param, texels: &mut [Texel]) {
        if let Some(member) = self.member(name)
            && let Some(bits) = member.encode(value)
        {
            texels[member.texel][member.component..][..member.length].copy_from_slice(&bits[..member.length]);
        }
    }

    pub(super) fn check(&self, name: &str, value: Param) -> Result<(), ParamError> {
        let member = self.member(name).ok_or_else(|| ParamError::Unknown(name.to_owned()))?;
        match member.encode(value) {
            Some(_) => Ok(()),
            None => Err(ParamError::WrongType { name: name.to_owned(), expected: member.expected() }),
        }
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }
}

fn numeric(ty: &TypeInner) -> Option<(Scalar, usize)> {
    let (size, scalar) = ty.vector_size_and_scalar()?;
    let scalar = match scalar.kind {
        ScalarKind::Float => Scalar::F32,
        ScalarKind::Sint => Scalar::I32,
        ScalarKind::Uint => Scalar::U32,
        _ => return None,
    };
    Some((scalar, size.map_or(1, |size| size as usize)))
}
