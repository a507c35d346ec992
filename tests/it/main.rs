//! Every integration test, in one binary so that wgpu is linked once.

