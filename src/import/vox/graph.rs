//! Walks the scene graph, to find where each part is in each frame.

use glam::I64Vec3;

use super::document::{Document, Keyframe, NodeId, NodeKind, Transform};
use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::limits::{GROUP_DEPTH, MODEL_FRAMES, MODEL_NODES};

const ROOT: NodeId = 0;

/// A part, where a frame shows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub(super) part: usize,
    /// From the part's own corner to the world.
    pub(super) transform: Transform,
}

/// The visible instances of each frame.
pub(super) fn frames(
    document: &Document,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<Vec<Vec<Instance>>, String> {
    let last_keys = document.nodes.values().filter_map(|node| match &node.kind {
        NodeKind::Transform { keys, .. } => keys.last().map(|key| key.frame),
        NodeKind::Shape { keys } => keys.last().map(|key| key.frame),
        NodeKind::Group { .. } => None,
    });
    let count = match document.nodes.is_empty() {
        true => document.parts.len() as u64,
        false => u64::from(last_keys.max().unwrap_or(0)) + 1,
    };
    if count > MODEL_FRAMES {
        return Err(format!("it has {count} frames, and the limit is {MODEL_FRAMES}"));
    }
    let mut walk = Walk { document, warnings, frame: 0, path: Vec::new(), visits: 0, instances: Vec::new() };
    let frames = (0..count as u32).map(|frame| {
        walk.frame = frame;
        if document.nodes.is_empty() {
            // Frames of different heights share their base.
            let rise = i64::from(document.parts[frame as usize].size.z / 2);
            walk.place(frame as usize, &Transform { translation: I64Vec3::Z * rise, ..Transform::IDENTITY });
        } else {
            walk.visit(ROOT, &Transform::IDENTITY)?;
        }
        budget.lend(size_of::<Instance>() as u64 * walk.visits)?;
        Ok(std::mem::take(&mut walk.instances))
    });
    frames.collect()
}

struct Walk<'a> {
    document: &'a Document<'a>,
    warnings: &'a mut Warnings,
    frame: u32,
    /// The nodes above the one being visited.
    path: Vec<NodeId>,
    /// Counted over all frames. Groups that share children can make a small file name a vast tree.
    visits: u64,
    instances: Vec<Instance>,
}

impl Walk<'_> {
    fn visit(&mut self, id: NodeId, parent: &Transform) -> Result<(), String> {
        self.visits += 1;
        if self.path.contains(&id) {
            return Err(format!("its scene graph has a ring: node {id} is inside itself"));
        } else if self.path.len() > 2 * (GROUP_DEPTH + 1) {
            return Err(format!("its groups nest deeper than the limit of {GROUP_DEPTH}"));
        } else if self.visits > MODEL_NODES {
            return Err(format!("its scene graph unfolds to more than the limit of {MODEL_NODES} nodes"));
        }
        let document = self.document;
        let node = document.nodes.get(&id).ok_or_else(|| format!("its scene graph lacks node {id}"))?;
        self.path.push(id);
        match &node.kind {
            _ if node.is_hidden => {}
            NodeKind::Transform { layer, .. } if document.hidden_layers.contains(layer) => {}
            NodeKind::Transform { child, keys, .. } => {
                // The rotation holds until the next key, while the translation moves evenly.
                let own = sample(keys, self.frame, node.loops).map_or(Transform::IDENTITY, |(from, to, share)| {
                    let translation = from.translation.as_dvec3().lerp(to.translation.as_dvec3(), share);
                    Transform { translation: (translation * (1.0 + 1e-12)).as_i64vec3(), ..*from }
                });
                self.visit(*child, &parent.after(&own))?;
            }
            NodeKind::Group { children } => children.iter().try_for_each(|child| self.visit(*child, parent))?,
            NodeKind::Shape { keys } => {
                sample(keys, self.frame, node.loops).into_iter().for_each(|(part, ..)| self.place(*part, parent));
            }
        }
        self.path.pop();
        Ok(())
    }

    fn place(&mut self, part: usize, transform: &Transform) {
        let Some(size) = self.document.parts.get(part).map(|part| part.size) else {
            self.warnings.insert(format!("its scene graph shows model {part}, which it lacks"));
            return;
        };
        // A part turns about the corner of the cube at its middle, with halves rounded down.
        let centred = Transform { translation: -(size / 2).as_i64vec3(), ..Transform::IDENTITY };
        self.instances.push(Instance { part, transform: transform.after(&centred) });
    }
}

/// The keys on either side of a frame, and the share of the way from one to the other. The end keys hold.
fn sample<T>(keys: &[Keyframe<T>], frame: u32, loops: bool) -> Option<(&T, &T, f64)> {
    let (first, last) = (keys.first()?.frame, keys.last()?.frame);
    let looped = i64::from(first) + (i64::from(frame) - i64::from(first)).rem_euclid(i64::from(last - first) + 1);
    let frame = if loops { looped as u32 } else { frame.clamp(first, last) };
    let next = keys.partition_point(|key| key.frame <= frame);
    let (from, to) = (&keys[next - 1], &keys[next.min(keys.len() - 1)]);
    Some((&from.value, &to.value, f64::from(frame - from.frame) / f64::from((to.frame - from.frame).max(1))))
}
