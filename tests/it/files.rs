//! Art files as editors save them.
