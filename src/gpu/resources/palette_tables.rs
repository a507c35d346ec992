//! Lookup tables that take a colour to a palette.
