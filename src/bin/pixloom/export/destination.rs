//! What OUT asks for, and whether it may be written.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::timeline::Timeline;
use crate::failure::Failure;
use crate::staging::resolve_links;

pub struct Destination {
    output: PathBuf,
    pub format: Format,
}

pub enum Format {
    Still,
    AnimatedPng,
    Gif,
    Numbered(Pattern),
}

impl Destination {
    pub fn new(output: &Path, animated: bool) -> Result<Self, Failure> {
        let wrong = |cause| Err(Failure::WrongCall(format!("cannot render to {}: {cause}", output.display())));
        let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
        let pattern = output.file_name().and_then(|name| Pattern::find(name.to_str()?));
        let format = match (extension.to_str(), pattern) {
            (_, Some(pattern)) if Pattern::find(&pattern.after).is_some() => return wrong("a pattern has one number"),
            (Some("png"), Some(pattern)) if animated => Format::Numbered(pattern),
            (Some("png"), Some(_)) => return wrong("numbered frames need --duration"),
            (_, Some(_)) => return wrong("numbered frames must end in .png"),
            (Some("png" | "apng"), None) if animated => Format::AnimatedPng,
            (Some("png" | "apng"), None) => Format::Still,
            (Some("gif"), None) => Format::Gif,
            _ => return wrong("its name must end in .png or .gif"),
        };
        Ok(Self { output: output.to_owned(), format })
    }

    fn folder(&self) -> &Path {
        self.output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// The file that holds a frame.
    pub fn path(&self, frame: usize) -> PathBuf {
        match &self.format {
            Format::Numbered(Pattern { before, digits, after }) => {
                self.output.with_file_name(format!("{before}{frame:0digits$}{after}", digits = usize::from(*digits)))
            }
            _ => self.output.clone(),
        }
    }

    pub fn paths(&self, timeline: Timeline) -> impl Iterator<Item = PathBuf> {
        let count = if matches!(self.format, Format::Numbered(_)) { timeline.frames() } else { 1 };
        (0..count).map(|frame| self.path(frame))
    }

    /// Refuses, before anything is drawn, what would fail or do harm at the end.
    pub fn check(&self, timeline: Timeline, inputs: &[PathBuf]) -> Result<(), Failure> {
        if !self.folder().is_dir() && !matches!(self.format, Format::Numbered(_)) {
            return Err(Failure::cannot_write(
                &self.output,
                format_args!("there is no folder {}", self.folder().display()),
            ));
        }
        let inputs: HashSet<_> = inputs.iter().map(|input| resolve_links(input)).collect();
        for path in self.paths(timeline) {
            let cause = match path.metadata() {
                Ok(_) if inputs.contains(&resolve_links(&path)) => "it is one of the files being drawn",
                Ok(earlier) if !earlier.is_file() => "something that is not a file has that name",
                Ok(earlier) if earlier.permissions().readonly() => "it is read-only",
                _ => continue,
            };
            return Err(Failure::cannot_write(&path, cause));
        }
        Ok(())
    }
}

/// A file name with `%d` or `%04d` in it. Any other `%` stands for itself.
#[derive(Debug, PartialEq)]
pub struct Pattern {
    before: String,
    digits: u8,
    after: String,
}

impl Pattern {
    fn find(name: &str) -> Option<Self> {
        name.match_indices('%').find_map(|(start, _)| {
            let (width, after) = name[start + 1..].split_once('d')?;
            let digits = format!("0{width}").parse().ok()?;
            Some(Self { before: name[..start].into(), digits, after: after.into() })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_pattern_in_the_file_name_is_numbered() {
        for (output, seventh) in [
            ("frames/%04d.png", "frames/0007.png"),
            ("a%db.PNG", "a7b.PNG"),
            ("50%-dim-%2d.png", "50%-dim-07.png"),
            ("100%.png", "100%.png"),
            ("%d/clip.png", "%d/clip.png"),
        ] {
            assert_eq!(Destination::new(Path::new(output), true).unwrap().path(7), Path::new(seventh));
        }
    }
}
