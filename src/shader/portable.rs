//! Refuses valid WGSL that WebGL2 or WebGPU would not run, or that a driver would take long to compile.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    AddressSpace, ArraySize, Block, Expression, Function, Handle, Literal, MathFunction, Module, ScalarKind, Span,
    Statement, TypeInner,
};

use super::error::{Refusal, refuse};

/// Bytes in one value, in one function's variables, and in all private ones. WebGPU allows twice
/// this for the last two, and shares them with the pass.
const MAX_BYTES: u32 = 4096;
/// WebGPU's limits.
const MAX_TYPE_DEPTH: usize = 15;
const MAX_ARGUMENTS: usize = 255;
const MAX_CASES: usize = 1023;
/// Operations in one function once its calls are inlined, as drivers inline them.
const MAX_COST: u32 = 1 << 15;
/// Operations that a read of the source or of a texture counts as.
const READ_COST: u32 = 64;

/// `is_read` picks out the stubs of `source` and of the textures.
pub(super) fn check(module: &Module, info: &ModuleInfo, is_read: impl Fn(&Function) -> bool) -> Result<(), Refusal> {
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
    let mut costs = Vec::new();
    for (handle, function) in module.functions.iter() {
        let span = module.functions.get_span(handle);
        let checker = FunctionChecker { module, function, info: &info[handle], costs: &costs };
        costs.push(if is_read(function) { READ_COST } else { checker.cost(span)? });
    }
    module.types.iter().try_for_each(|(handle, ty)| size(module, &ty.inner, module.types.get_span(handle)).map(drop))
}

/// The size in bytes of a type that is allowed.
fn size(module: &Module, ty: &TypeInner, span: Span) -> Result<u32, Refusal> {
    let bytes = ty.try_size(module.to_ctx()).filter(|bytes| *bytes <= MAX_BYTES);
    let Some(bytes) = bytes else {
        return refuse(span, format!("this value is too large: the limit is {MAX_BYTES} bytes"));
    };
    check_type(module, ty, 1).or_else(|message| refuse(span, message))?;
    Ok(bytes)
}

fn check_type(module: &Module, ty: &TypeInner, depth: usize) -> Result<(), &'static str> {
    let inner = |ty: Handle<naga::Type>| check_type(module, &module.types[ty].inner, depth + 1);
    match ty {
        _ if depth > MAX_TYPE_DEPTH => Err("this type is nested too deeply"),
        TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. } => Ok(()),
        TypeInner::Pointer { space: AddressSpace::Function | AddressSpace::Private, .. } => Ok(()),
        TypeInner::ValuePointer { .. } => Ok(()),
        TypeInner::Array { base, .. } if matches!(module.types[*base].inner, TypeInner::Array { .. }) => {
            Err("WebGL2 has no arrays of arrays: use one array, and index it with `y * width + x`")
        }
        TypeInner::Array { base, size: ArraySize::Constant(_), .. } => inner(*base),
        TypeInner::Struct { members, .. } => members.iter().try_for_each(|member| inner(member.ty)),
        _ => Err("only numbers, vectors, matrices, structs and arrays of a fixed length are allowed"),
    }
}

struct FunctionChecker<'a> {
    module: &'a Module,
    function: &'a Function,
    info: &'a FunctionInfo,
    /// The cost of each earlier function.
    costs: &'a [u32],
}

impl FunctionChecker<'_> {
    /// Checks the function, and counts its operations with its calls inlined.
    fn cost(&self, span: Span) -> Result<u32, Refusal> {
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
        let mut cost = bytes / 16 + self.block(&function.body)?;
        for (handle, expression) in function.expressions.iter() {
            let span = function.expressions.get_span(handle);
            self.expression(expression).or_else(|message| refuse(span, message))?;
            cost += size(module, self.type_of(handle), span)?.div_ceil(16).max(1);
        }
        if cost > MAX_COST {
            let message =
                format!("this function is too large with its calls inlined: the limit is {MAX_COST} operations");
            return refuse(span, message + ". A loop counts once, so use one for work that repeats");
        }
        Ok(cost)
    }

    fn type_of(&self, expression: Handle<Expression>) -> &TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    /// Checks the statements, and gives the cost of the functions that they call.
    fn block(&self, block: &Block) -> Result<u32, Refusal> {
        let mut cost = 0;
        for (statement, span) in block.span_iter() {
            cost += match statement {
                Statement::Call { function, .. } => 1 + self.costs[function.index()],
                Statement::Block(block) => self.block(block)?,
                Statement::If { accept, reject, .. } => self.block(accept)? + self.block(reject)?,
                Statement::Switch { cases, .. } if cases.len() > MAX_CASES => {
                    return refuse(*span, format!("a `switch` may have up to {MAX_CASES} cases"));
                }
                Statement::Switch { cases, .. } => {
                    cases.iter().map(|case| self.block(&case.body)).sum::<Result<_, _>>()?
                }
                Statement::Loop { body, break_if: None, .. } if !can_leave(body, true) => {
                    return refuse(*span, "this loop never ends: it has no `break` or `return`");
                }
                Statement::Loop { body, continuing, .. } => self.block(body)? + self.block(continuing)?,
                Statement::Emit(_) | Statement::Break | Statement::Continue => 0,
                Statement::Return { .. } | Statement::Store { .. } => 0,
                _ => return refuse(*span, "this is only for compute shaders"),
            };
        }
        Ok(cost)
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
                if self.number(low).zip(self.number(high)).is_some_and(|(low, high)| low > high) =>
            {
                Err("WebGPU refuses a `clamp` whose low end is above its high end")
            }
            Expression::Math { fun: SmoothStep, arg, arg1: Some(high), .. }
                if self.number(arg).is_some() && self.number(arg) == self.number(high) =>
            {
                Err("WebGPU refuses a `smoothstep` whose edges are equal: use `step`")
            }
            _ => Ok(()),
        }
    }

    /// The value of a literal or a constant that is one number, or a vector of one number.
    fn number(&self, handle: Handle<Expression>) -> Option<f64> {
        let literal = match &self.function.expressions[handle] {
            Expression::Splat { value, .. } => return self.number(*value),
            Expression::Constant(constant) => &self.module.global_expressions[self.module.constants[*constant].init],
            other => other,
        };
        match *literal {
            Expression::Literal(Literal::F32(number)) => Some(number.into()),
            Expression::Literal(Literal::I32(number)) => Some(number.into()),
            Expression::Literal(Literal::U32(number)) => Some(number.into()),
            _ => None,
        }
    }
}

/// Whether a loop's body has a `return` or, where one would leave that loop, a `break`.
fn can_leave(block: &Block, by_break: bool) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return { .. } => true,
        Statement::Break => by_break,
        Statement::Block(block) => can_leave(block, by_break),
        Statement::If { accept, reject, .. } => can_leave(accept, by_break) || can_leave(reject, by_break),
        Statement::Switch { cases, .. } => cases.iter().any(|case| can_leave(&case.body, false)),
        Statement::Loop { body, .. } => can_leave(body, false),
        _ => false,
    })
}
