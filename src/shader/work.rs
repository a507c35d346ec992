//! Bounds the work that a shader gives a driver's compiler and the GPU.
//!
//! Work is counted in operations, with every call inlined as drivers inline them. A function that is
//! too large is refused. Loops cannot be judged by reading them, so each round pays for its body from
//! a budget that all loops share, and a loop ends when the budget cannot pay.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{
    AddressSpace, Arena, BinaryOperator, Block, Expression, Function, GlobalVariable, Handle, Literal, Module, Range,
    Scalar, Span, Statement, Type, TypeInner,
};

use super::error::{Refusal, refuse};
use super::statements;

/// Operations in one function, where a loop counts once.
const MAX_FUNCTION_COST: u32 = 1 << 15;
/// Operations in all the rounds of all loops, for one call of `shade`.
const LOOP_BUDGET: u32 = 1 << 19;
/// Operations that a read of the source or of a texture counts as.
const READ_COST: u32 = 64;

/// Makes every loop end. `is_read` picks out the stubs of `source` and of the textures.
pub(super) fn bound(
    module: &mut Module,
    info: &ModuleInfo,
    is_read: impl Fn(&Function) -> bool,
) -> Result<(), Refusal> {
    let mut functions = module.functions.take();
    let ty = module.types.insert(Type { name: None, inner: TypeInner::Scalar(Scalar::U32) }, Span::UNDEFINED);
    let budget = GlobalVariable {
        name: None,
        space: AddressSpace::Private,
        binding: None,
        ty,
        init: None,
        memory_decorations: Default::default(),
    };
    let budget = module.global_variables.append(budget, Span::UNDEFINED);

    // A function comes after all that it calls.
    let mut costs = Vec::new();
    for (handle, function, span) in functions.iter_mut_span() {
        check_loops(function)?;
        let variables: u32 =
            function.local_variables.iter().map(|(_, it)| cost_of(module, &module.types[it.ty].inner)).sum();
        let mut meter =
            Meter { module, info: &info[handle], costs: &costs, expressions: &mut function.expressions, budget };
        let cost = variables + meter.block(&mut function.body);
        if cost > MAX_FUNCTION_COST {
            let message = format!(
                "this function is too large with its calls inlined: the limit is {MAX_FUNCTION_COST} operations"
            );
            return refuse(*span, message + ". A loop counts once, so use one for work that repeats");
        }
        // A filtered pixel calls `shade` for several texels, and each call has the whole budget.
        if function.name.as_deref() == Some("shade") {
            let pointer = meter.append(Expression::GlobalVariable(budget));
            let value = meter.append(Expression::Literal(Literal::U32(LOOP_BUDGET)));
            function.body.splice(0..0, Block::from_vec(vec![Statement::Store { pointer, value }]));
        }
        costs.push(if is_read(function) { READ_COST } else { cost });
    }
    module.functions = functions;
    Ok(())
}

/// A value costs one operation for each 16 bytes.
fn cost_of(module: &Module, ty: &TypeInner) -> u32 {
    ty.size(module.to_ctx()).div_ceil(16).max(1)
}

/// Counts one function's operations, and makes its loops pay for theirs.
struct Meter<'a> {
    module: &'a Module,
    info: &'a FunctionInfo,
    /// The cost of each earlier function.
    costs: &'a [u32],
    expressions: &'a mut Arena<Expression>,
    budget: Handle<GlobalVariable>,
}

impl Meter<'_> {
    fn block(&mut self, block: &mut Block) -> u32 {
        block.iter_mut().map(|statement| self.statement(statement)).sum()
    }

    /// Every branch counts, since pixels that take different ones wait for each other.
    fn statement(&mut self, statement: &mut Statement) -> u32 {
        let value =
            |handle: Handle<Expression>| cost_of(self.module, self.info[handle].ty.inner_with(&self.module.types));
        match statement {
            Statement::Emit(range) => range.clone().map(value).sum(),
            Statement::Store { value: stored, .. } => value(*stored),
            Statement::Call { function, .. } => 1 + self.costs[function.index()],
            Statement::Block(block) => self.block(block),
            Statement::If { accept, reject, .. } => 1 + self.block(accept) + self.block(reject),
            Statement::Switch { cases, .. } => cases.iter_mut().map(|case| 1 + self.block(&mut case.body)).sum(),
            Statement::Loop { body, continuing, .. } => {
                // The payment is work too, and it keeps even an empty round from being free.
                let cost = 8 + self.block(body) + self.block(continuing);
                body.splice(0..0, self.payment(cost));
                cost
            }
            _ => 0,
        }
    }

    /// `if budget < cost { break; } budget -= cost;`
    fn payment(&mut self, cost: u32) -> Block {
        let pointer = self.append(Expression::GlobalVariable(self.budget));
        let right = self.append(Expression::Literal(Literal::U32(cost)));
        let left = self.append(Expression::Load { pointer });
        let condition = self.append(Expression::Binary { op: BinaryOperator::Less, left, right });
        let value = self.append(Expression::Binary { op: BinaryOperator::Subtract, left, right });
        Block::from_vec(vec![
            Statement::Emit(Range::new_from_bounds(left, value)),
            Statement::If { condition, accept: Block::from_vec(vec![Statement::Break]), reject: Block::new() },
            Statement::Store { pointer, value },
        ])
    }

    fn append(&mut self, expression: Expression) -> Handle<Expression> {
        self.expressions.append(expression, Span::UNDEFINED)
    }
}

/// Refuses the loops that plainly never end, since a message is more use than a slow, wrong picture.
fn check_loops(function: &Function) -> Result<(), Refusal> {
    for (statement, span) in statements::within(&function.body) {
        let Statement::Loop { body, continuing, break_if: None } = statement else { continue };
        if !can_leave(body, true) {
            return refuse(span, "this loop never ends: it has no `break` or `return`");
        }
        // naga starts a `for` or a `while` with the expressions of its condition, and then the test.
        let (condition, rest) = body.split_at(body.iter().take_while(|it| matches!(it, Statement::Emit(_))).count());
        if let [Statement::If { accept, reject, .. }, rest @ ..] = rest
            && accept.is_empty()
            && matches!(reject[..], [Statement::Break])
            && !can_leave(rest, true)
            && !reads(function, condition)
                .any(|read| may_write(function, body, read) || may_write(function, continuing, read))
        {
            return refuse(span, "this loop never ends: nothing in it changes its condition");
        }
    }
    Ok(())
}

/// Whether a loop's body has a `return` or, where one would leave that loop, a `break`.
fn can_leave(block: &[Statement], by_break: bool) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Return { .. } => true,
        Statement::Break => by_break,
        Statement::Switch { .. } | Statement::Loop { .. } => {
            statements::blocks(statement).any(|it| can_leave(it, false))
        }
        _ => statements::blocks(statement).any(|block| can_leave(block, by_break)),
    })
}

/// The variables that some expressions read.
fn reads<'a>(function: &'a Function, emits: &'a [Statement]) -> impl Iterator<Item = &'a Expression> {
    let ranges = emits.iter().filter_map(|it| if let Statement::Emit(range) = it { Some(range.clone()) } else { None });
    ranges.flatten().filter_map(|handle| match function.expressions[handle] {
        Expression::Load { pointer } => Some(variable(function, pointer)),
        _ => None,
    })
}

fn may_write(function: &Function, block: &Block, read: &Expression) -> bool {
    let is_local = matches!(read, Expression::LocalVariable(_));
    statements::within(block).into_iter().any(|(statement, _)| match statement {
        Statement::Store { pointer, .. } => variable(function, *pointer) == read,
        Statement::Call { arguments, .. } => !is_local || arguments.iter().any(|it| variable(function, *it) == read),
        _ => false,
    })
}

/// The variable, or the function's argument, that a pointer points into.
fn variable(function: &Function, pointer: Handle<Expression>) -> &Expression {
    match &function.expressions[pointer] {
        Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => variable(function, *base),
        root => root,
    }
}
