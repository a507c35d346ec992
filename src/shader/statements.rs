//! Walks naga's nested statements.

use naga::{Block, Span, Statement};

/// The blocks directly inside a statement.
pub(super) fn blocks(statement: &Statement) -> impl Iterator<Item = &Block> {
    let blocks = match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    };
    blocks.into_iter()
}

/// Every statement in a block, at any depth, in the order of the text.
pub(super) fn within(block: &Block) -> Vec<(&Statement, Span)> {
    let mut all = Vec::new();
    for (statement, span) in block.span_iter() {
        all.push((statement, *span));
        all.extend(blocks(statement).flat_map(within));
    }
    all
}
