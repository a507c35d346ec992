//! What the first release promised.
