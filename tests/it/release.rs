//! What version 0.1.0 promised: programs, commands and scenes written for it keep working.
//!
//! These records describe a release, so they only grow. If one fails, change the product.

#[cfg(feature = "cli")]
mod commands;
mod functions;
mod pictures;
mod traits;
mod types;

/// The public API hands out these crates' types, and another major version has other types.
#[test]
fn the_crates_in_the_public_api_keep_their_major_versions() {
    let manifest: toml::Table = include_str!("../../Cargo.toml").parse().unwrap();
    for (name, major) in [("wgpu", "30."), ("glam", "0.34."), ("image", "0.25.")] {
        let entry = &manifest["dependencies"][name];
        let version = entry.get("version").unwrap_or(entry).as_str().unwrap();
        assert!(format!("{version}.").starts_with(major), "{name} is now {version}");
    }
    for feature in ["default", "cli"] {
        assert!(manifest["features"].get(feature).is_some(), "the feature {feature} is gone");
    }
}
