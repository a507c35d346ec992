//! Refuses valid WGSL that WebGL2 or WebGPU would not run.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    AddressSpace, Arena, ArraySize, Expression, Function, Handle, Literal, MathFunction, Module, ScalarKind, Span,
    Statement, TypeInner,
};

use super::error::{Refusal, refuse};
use super::statements;

/// Bytes in one value, in one function's variables, and in all private ones. WebGPU allows twice
/// this for the last two, and shares them with the pass.
const MAX_BYTES: u32 = 4096;
/// WebGPU's limits.
const MAX_ARGUMENTS: usize = 255;
const MAX_CASES: usize = 1023;
/// WebGL2's limit.
const MAX_STRUCT_DEPTH: usize = 4;
/// Browsers' WebGL2 allows 256, of which the pass uses some.
const MAX_CALL_DEPTH: usize = 240;

pub(super) fn check(module: &Module, info: &ModuleInfo) -> Result<(), Refusal> {
    let mut private_bytes = 0;
    for (handle, variable) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        if variable.space != AddressSpace::Private {
            return refuse(span, "a variable outside a function must be `var<private>`");
        }
        private_bytes += size(module, &module.types[variable.ty].inner, span)?;
        if private_bytes > MAX_BYTES {
            return refuse(span, format!("the private variables are too large: the limit is {MAX_BYTES} bytes"));
        }
    }
    for (handle, constant) in module.constants.iter() {
        size(module, &module.types[constant.ty].inner, module.constants.get_span(handle))?;
    }
    // A function comes after all that it calls.
    let mut depths = Vec::new();
    for (handle, function) in module.functions.iter() {
        let (span, checker) =
            (module.functions.get_span(handle), FunctionChecker { module, function, info: &info[handle] });
        checker.values(span)?;
        let depth = 1 + checker.statements(&depths)?;
        if depth > MAX_CALL_DEPTH && function.name.as_deref() == Some("shade") {
            return refuse(span, format!("its calls are nested too deeply for WebGL2: the limit is {MAX_CALL_DEPTH}"));
        }
        depths.push(depth);
    }
    module.types.iter().try_for_each(|(handle, ty)| size(module, &ty.inner, module.types.get_span(handle)).map(drop))
}

/// The size in bytes of a type that is allowed.
fn size(module: &Module, ty: &TypeInner, span: Span) -> Result<u32, Refusal> {
    let bytes = ty.try_size(module.to_ctx()).filter(|bytes| *bytes <= MAX_BYTES);
    let Some(bytes) = bytes else {
        return refuse(span, format!("this value is too large: the limit is {MAX_BYTES} bytes"));
    };
    check_type(module, ty, 0).or_else(|message| refuse(span, message))?;
    Ok(bytes)
}

/// `depth` counts the structs around the type.
fn check_type(module: &Module, ty: &TypeInner, depth: usize) -> Result<(), &'static str> {
    let inner = |ty: Handle<naga::Type>, depth| check_type(module, &module.types[ty].inner, depth);
    match ty {
        _ if depth > MAX_STRUCT_DEPTH => Err("these structs are nested too deeply: WebGL2 allows four levels"),
        TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. } => Ok(()),
        TypeInner::Pointer { space: AddressSpace::Function | AddressSpace::Private, .. } => Ok(()),
        TypeInner::ValuePointer { .. } => Ok(()),
        TypeInner::Array { base, .. } if matches!(module.types[*base].inner, TypeInner::Array { .. }) => {
            Err("WebGL2 has no arrays of arrays: use one array, and index it with `y * width + x`")
        }
        TypeInner::Array { base, size: ArraySize::Constant(_), .. } => inner(*base, depth),
        TypeInner::Struct { members, .. } => members.iter().try_for_each(|member| inner(member.ty, depth + 1)),
        _ => Err("only numbers, vectors, matrices, structs and arrays of a fixed length are allowed"),
    }
}

struct FunctionChecker<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
}

impl FunctionChecker<'_> {
    /// Checks the function's arguments, variables and expressions.
    fn values(&self, span: Span) -> Result<(), Refusal> {
        let Self { module, function, .. } = *self;
        if function.arguments.len() > MAX_ARGUMENTS {
            return refuse(span, format!("a function may have up to {MAX_ARGUMENTS} parameters"));
        }
        for argument in &function.arguments {
            size(module, &module.types[argument.ty].inner, span)?;
        }
        let mut bytes = 0;
        for (handle, variable) in function.local_variables.iter() {
            let span = function.local_variables.get_span(handle);
            // WGSL has no name by which to declare a variable of this type.
            if module.special_types.predeclared_types.values().any(|ty| *ty == variable.ty) {
                return refuse(span, "keep the result of `modf` in a `let`");
            }
            bytes += size(module, &module.types[variable.ty].inner, span)?;
        }
        if bytes > MAX_BYTES {
            return refuse(span, format!("this function's variables are too large: the limit is {MAX_BYTES} bytes"));
        }
        for (handle, expression) in function.expressions.iter() {
            let span = function.expressions.get_span(handle);
            self.expression(expression).or_else(|message| refuse(span, message))?;
            size(module, self.type_of(handle), span)?;
        }
        Ok(())
    }

    fn type_of(&self, expression: Handle<Expression>) -> &TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    /// Checks the statements, and gives the greatest of the `depths` of the functions that they call.
    fn statements(&self, depths: &[usize]) -> Result<usize, Refusal> {
        let mut depth = 0;
        for (statement, span) in statements::within(&self.function.body) {
            match statement {
                Statement::Call { function, .. } => depth = depths[function.index()].max(depth),
                Statement::Switch { cases, .. } if cases.len() > MAX_CASES => {
                    return refuse(span, format!("a `switch` may have up to {MAX_CASES} cases"));
                }
                Statement::Block(_) | Statement::If { .. } | Statement::Switch { .. } | Statement::Loop { .. } => {}
                Statement::Emit(_) | Statement::Break | Statement::Continue => {}
                Statement::Return { .. } | Statement::Store { .. } => {}
                _ => return refuse(span, "this is only for compute shaders"),
            }
        }
        Ok(depth)
    }

    fn expression(&self, expression: &Expression) -> Result<(), &'static str> {
        use MathFunction::*;
        match *expression {
            Expression::Derivative { .. } => {
                Err("derivatives are not allowed, since browsers refuse them here: compare `source` at two points")
            }
            // These came with GLSL ES 3.10, and naga writes them for 3.00 regardless.
            Expression::Math { fun, .. }
                if matches!(
                    fun,
                    CountOneBits | CountLeadingZeros | CountTrailingZeros | ReverseBits | Frexp | Ldexp
                ) || matches!(fun, FirstLeadingBit | FirstTrailingBit | ExtractBits | InsertBits)
                    || matches!(fun, Pack4x8snorm | Pack4x8unorm | Unpack4x8snorm | Unpack4x8unorm)
                    || matches!(fun, Unpack4xI8 | Unpack4xU8 | Dot4I8Packed | Dot4U8Packed) =>
            {
                Err("WebGL2 does not have this built-in function: use shifts, masks and arithmetic")
            }
            Expression::Select { condition, accept, .. }
                if matches!(self.type_of(condition), TypeInner::Vector { .. })
                    && self.type_of(accept).scalar_kind() != Some(ScalarKind::Float) =>
            {
                Err("WebGL2 can `select` by a vector of conditions only between vectors of f32")
            }
            Expression::Math { fun: Clamp, arg1: Some(low), arg2: Some(high), .. }
                if self.constant_pairs(low, high).any(|(low, high)| low > high) =>
            {
                Err("WebGPU refuses a `clamp` whose low end is above its high end")
            }
            Expression::Math { fun: SmoothStep, arg, arg1: Some(high), .. }
                if self.constant_pairs(arg, high).any(|(low, high)| low == high) =>
            {
                Err("WebGPU refuses a `smoothstep` whose edges are equal: use `step`")
            }
            _ => Ok(()),
        }
    }

    /// The components of two values side by side, or nothing unless both are constant.
    fn constant_pairs(&self, a: Handle<Expression>, b: Handle<Expression>) -> impl Iterator<Item = (f64, f64)> {
        let components = |handle| self.components(&self.function.expressions, handle).unwrap_or_default();
        components(a).into_iter().zip(components(b))
    }

    /// The numbers in a constant scalar or vector. `arena` has the function's expressions or the module's.
    fn components(&self, arena: &Arena<Expression>, handle: Handle<Expression>) -> Option<Vec<f64>> {
        let Self { module, function, .. } = *self;
        // A `let` is not a constant to WebGPU, whatever it holds.
        if std::ptr::eq(arena, &function.expressions) && function.named_expressions.contains_key(&handle) {
            return None;
        }
        Some(match arena[handle] {
            Expression::Literal(Literal::F32(number)) => vec![number.into()],
            Expression::Literal(Literal::I32(number)) => vec![number.into()],
            Expression::Literal(Literal::U32(number)) => vec![number.into()],
            Expression::Constant(constant) => {
                self.components(&module.global_expressions, module.constants[constant].init)?
            }
            Expression::ZeroValue(ty) => {
                vec![0.0; module.types[ty].inner.vector_size_and_scalar()?.0.map_or(1, |size| size as usize)]
            }
            Expression::Splat { size, value } => self.components(arena, value)?.repeat(size as usize),
            Expression::Compose { ref components, .. } => {
                components.iter().map(|part| self.components(arena, *part)).collect::<Option<Vec<_>>>()?.concat()
            }
            _ => return None,
        })
    }
}
