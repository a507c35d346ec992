//! What can be wrong with a shader, or with the values given to it.

/// Why WGSL did not become a [`Shader`](super::Shader), or a warning about one that did.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ShaderError {
    /// The line of the shader's own text, from 1, if the mistake is on one.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
}

impl ShaderError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }

    /// A mistake at a byte of the user's text.
    pub(super) fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Self { line: Some(line), message: message.into() }
    }
}

/// A mistake at a place in the parsed text, which starts with Pixloom's own declarations.
pub(super) struct Refusal {
    pub(super) span: naga::Span,
    pub(super) message: String,
}

pub(super) fn refuse<T>(span: naga::Span, message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { span, message: message.into() })
}

/// A value that a shader's `Params` has no place for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParamError {
    /// `Params` has no member of this name.
    #[error("the shader has no parameter named `{0}`")]
    Unknown(String),
    /// The value does not fit the member's type.
    #[error("the parameter `{name}` takes {expected}")]
    #[non_exhaustive]
    WrongType {
        /// The member's name.
        name: String,
        /// What it takes, in words.
        expected: String,
    },
}
