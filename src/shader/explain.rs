//! Says what naga's validator found in WGSL's own terms, at the place where a value is misused.
//!
//! The validator names expressions and types by their index. It also points at where a value was
//! made, and a `let` may be many lines above the statement that cannot use it.

use std::error::Error;

use naga::common::wgsl::{TryToWgsl, TypeContext};
use naga::front::Typifier;
use naga::proc::{ResolveContext, TypeResolution};
use naga::valid::{CallError, ComposeError, ExpressionError, FunctionError, ValidationError};
use naga::{Expression, Function, Handle, Module, Span, Statement, UnaryOperator, WithSpan};

use super::statements;

/// The message, and the places that it could be shown at, best first.
pub(super) fn explain(module: &Module, error: &WithSpan<ValidationError>) -> (Vec<Span>, String) {
    // Spans and causes both run from the whole function to the exact fault.
    let mut spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
    let mut message = None;
    if let ValidationError::Function { handle, source, .. } = error.as_inner() {
        let explainer = Explainer { module, function: &module.functions[*handle] };
        let mut all = statements::within(&explainer.function.body).into_iter();
        spans.extend(all.find(|(statement, _)| is_at_fault(statement, source)).map(|(_, span)| span));
        message = explainer.function(source);
    }
    spans.reverse();
    let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
    (spans, message.or_else(|| causes.last().map(ToString::to_string)).unwrap_or_default())
}

fn is_at_fault(statement: &Statement, error: &FunctionError) -> bool {
    match (statement, error) {
        (Statement::Return { value }, FunctionError::InvalidReturnType { expression, .. }) => value == expression,
        (Statement::If { condition, .. }, FunctionError::InvalidIfType(wrong)) => condition == wrong,
        (Statement::Loop { break_if, .. }, FunctionError::InvalidIfType(wrong)) => *break_if == Some(*wrong),
        (Statement::Store { pointer, value }, FunctionError::InvalidStoreTypes { pointer: to, value: wrong }) => {
            (pointer, value) == (to, wrong)
        }
        (Statement::Call { function, arguments, .. }, FunctionError::InvalidCall { function: called, error }) => {
            function == called
                && matches!(error, CallError::ArgumentType { index, seen_expression, .. } if arguments.get(*index) == Some(seen_expression))
        }
        _ => false,
    }
}

struct Explainer<'a> {
    module: &'a Module,
    function: &'a Function,
}

impl Explainer<'_> {
    fn function(&self, error: &FunctionError) -> Option<String> {
        let named = |ty| self.module.to_ctx().type_to_string(ty);
        let name = self.function.name.as_deref()?;
        Some(match *error {
            FunctionError::Expression { handle, ref source } => self.expression(handle, source)?,
            FunctionError::InvalidCall { function, ref error } => {
                let name = self.module.functions[function].name.as_deref()?;
                match *error {
                    CallError::ArgumentType { index, required, seen_expression } => {
                        let seen = self.type_of(seen_expression)?;
                        format!("argument {} of `{name}` must be {}, not {seen}", index + 1, named(required))
                    }
                    CallError::ArgumentCount { required, seen } => {
                        format!(
                            "`{name}` takes {required} argument{}, not {seen}",
                            if required == 1 { "" } else { "s" }
                        )
                    }
                    _ => return None,
                }
            }
            FunctionError::InvalidReturnType { expression, expected_ty } => {
                let given = expression.map_or(Some("nothing".into()), |value| self.type_of(value))?;
                format!("`{name}` must return {}, but returns {given}", expected_ty.map_or("nothing".into(), named))
            }
            FunctionError::InvalidIfType(value) => format!("a condition must be a bool, not {}", self.type_of(value)?),
            FunctionError::InvalidStoreTypes { pointer, value } => {
                let held = self.resolve(pointer)?.inner_with(&self.module.types).pointer_base_type()?;
                let held = self.module.to_ctx().type_resolution_to_string(&held);
                format!("{} cannot be assigned to {held}", self.type_of(value)?)
            }
            _ => return None,
        })
    }

    fn expression(&self, handle: Handle<Expression>, error: &ExpressionError) -> Option<String> {
        use ExpressionError::*;
        Some(match (&self.function.expressions[handle], error) {
            (&Expression::Binary { op, left, right }, InvalidBinaryOperandTypes { .. } | Type(_)) => {
                let sign = naga::back::binary_operation_str(op);
                format!("`{sign}` does not work with {} and {}", self.type_of(left)?, self.type_of(right)?)
            }
            (_, &InvalidUnaryOperandType(op, value)) => {
                let sign = match op {
                    UnaryOperator::Negate => '-',
                    UnaryOperator::LogicalNot => '!',
                    UnaryOperator::BitwiseNot => '~',
                };
                format!("`{sign}` does not work with {}", self.type_of(value)?)
            }
            (Expression::Compose { ty, components }, &Compose(ComposeError::ComponentType { index })) => {
                let (made, given) = (self.module.to_ctx().type_to_string(*ty), components[index as usize]);
                format!("argument {} of `{made}` cannot be {}", index + 1, self.type_of(given)?)
            }
            (Expression::Compose { ty, .. }, Compose(ComposeError::ComponentCount { given, expected })) => {
                format!("`{}` takes {expected} components, not {given}", self.module.to_ctx().type_to_string(*ty))
            }
            (_, &InvalidArgumentType(function, index, value)) => {
                format!("argument {} of `{}` cannot be {}", index + 1, function.try_to_wgsl()?, self.type_of(value)?)
            }
            (&Expression::Select { condition, .. }, SelectConditionNotABool { .. }) => {
                format!("argument 3 of `select` must be a bool, not {}", self.type_of(condition)?)
            }
            (&Expression::Select { accept, reject, .. }, SelectValuesTypeMismatch { .. }) => {
                format!("`select` cannot choose between {} and {}", self.type_of(reject)?, self.type_of(accept)?)
            }
            (_, &InvalidBooleanVector(value)) => format!("`all` and `any` take bools, not {}", self.type_of(value)?),
            (_, &InvalidIndexType(index)) => format!("an index must be an i32 or a u32, not {}", self.type_of(index)?),
            (_, &IndexOutOfBounds(base, index)) => format!("{} has no index {index}", self.type_of(base)?),
            (_, NegativeIndex(_)) => "an index cannot be negative".into(),
            (&Expression::Swizzle { vector, .. }, InvalidSwizzleComponent(..)) => {
                format!("{} does not have all of these components", self.type_of(vector)?)
            }
            _ => return None,
        })
    }

    fn type_of(&self, expression: Handle<Expression>) -> Option<String> {
        Some(self.module.to_ctx().type_resolution_to_string(&self.resolve(expression)?))
    }

    /// The validator gives no types for a module that it refuses, so they are worked out again.
    fn resolve(&self, expression: Handle<Expression>) -> Option<TypeResolution> {
        let Function { local_variables, arguments, expressions, .. } = self.function;
        let mut types = Typifier::new();
        types
            .grow(expression, expressions, &ResolveContext::with_locals(self.module, local_variables, arguments))
            .ok()?;
        Some(types[expression].clone())
    }
}
