//! Loads a scene file and its art through Bevy's asset server.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{
    AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath, LoadContext, ReadAssetBytesError, UnapprovedPathMode,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use pixloom::{LoadError, Loader, Scene};

/// A scene as its file describes it, with all its art. A [`PixloomSceneRoot`](crate::PixloomSceneRoot) plays a copy.
///
/// It loads from whatever [`Loader::scene`] reads: a scene file, a Tiled or LDtk map, or an image.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
pub struct PixloomSceneFile(pub Scene);

pub(crate) fn plugin(app: &mut App) {
    let allows = |assets: &&AssetPlugin| matches!(assets.unapproved_path_mode, UnapprovedPathMode::Allow);
    let allows_unapproved_paths = app.get_added_plugins::<AssetPlugin>().iter().any(allows);
    app.init_asset::<PixloomSceneFile>().register_asset_loader(SceneLoader { allows_unapproved_paths });
    if app.world().resource::<AssetServer>().watching_for_changes() {
        app.init_asset::<WatchedFile>().register_asset_loader(WatchedFile).add_systems(PreUpdate, retry_failed_scenes);
    }
}

#[derive(TypePath)]
struct SceneLoader {
    /// Whether a scene may name files outside the asset folder. Bevy does not check those that a loader reads.
    allows_unapproved_paths: bool,
}

/// The mistakes in a scene, and the files that could mend them.
#[derive(Debug, thiserror::Error)]
#[error("\n{mistakes}")]
struct SceneError {
    mistakes: LoadError,
    /// Each file that the scene names, and whether it could be read.
    files: Vec<(AssetPath<'static>, bool)>,
}

impl AssetLoader for SceneLoader {
    type Asset = PixloomSceneFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<PixloomSceneFile> {
        let (path, source) = (context.path().path().to_owned(), context.path().source().clone_owned());
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;

        let fetched = Fetched::default();
        fetched.insert(path.clone(), Ok(bytes));
        let mut loader = Loader::new().reader(fetched.reader());
        let mut files = Vec::new();
        let scene = loop {
            let scene = loader.scene(&path);
            if loader.pending().is_empty() {
                break scene;
            }
            for file in loader.pending().to_vec() {
                let asset_path = AssetPath::from_path_buf(file.clone()).with_source(source.clone());
                if asset_path.is_unapproved() && !self.allows_unapproved_paths {
                    let reason = "it is outside the asset folder, which `AssetPlugin::unapproved_path_mode` forbids";
                    fetched.insert(file, Err(io::Error::other(reason)));
                    continue;
                }
                let bytes = context.read_asset_bytes(&asset_path).await.map_err(io_error);
                files.push((asset_path, bytes.is_ok()));
                fetched.insert(file, bytes);
            }
        };
        for warning in loader.warnings() {
            warn!("\n{warning}");
        }
        // A backtrace would only bury the mistakes.
        let no_backtrace = std::backtrace::Backtrace::disabled();
        scene.map(PixloomSceneFile).map_err(|mistakes| {
            // Importers also try files that need not exist. Watching those would make Bevy log them as errors.
            let text = mistakes.to_string();
            let is_named = |path: &Path| path.file_name().is_some_and(|name| text.contains(&*name.to_string_lossy()));
            files.retain(|(path, was_read)| *was_read || is_named(path.path()));
            BevyError::new_with_backtrace(Severity::Error, SceneError { mistakes, files }, no_backtrace)
        })
    }

    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

/// The files of one load that have arrived, or failed to.
#[derive(Clone, Default)]
struct Fetched(Arc<Mutex<HashMap<PathBuf, io::Result<Vec<u8>>>>>);

impl Fetched {
    fn insert(&self, path: PathBuf, bytes: io::Result<Vec<u8>>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path, bytes);
    }

    fn reader(&self) -> impl Fn(&Path) -> io::Result<Vec<u8>> + use<> {
        let files = self.0.clone();
        move |path| match files.lock().unwrap_or_else(PoisonError::into_inner).get(path) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

/// Pixloom does without some files if they are missing, so that one kind of error has to be told apart.
fn io_error(error: ReadAssetBytesError) -> io::Error {
    match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => ErrorKind::NotFound.into(),
        error => io::Error::other(error.to_string()),
    }
}

/// An empty asset, and its loader, by which to hear that a file has changed.
#[derive(Asset, TypePath)]
struct WatchedFile;

impl AssetLoader for WatchedFile {
    type Asset = Self;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<Self> {
        Ok(Self)
    }
}

/// The files of a scene that failed to load, each with whether it could be read then.
type Watches = Vec<(Handle<WatchedFile>, bool)>;

/// Bevy watches only the files of a load that succeeded. This loads a failed scene again when its art is mended.
fn retry_failed_scenes(
    server: Res<AssetServer>,
    mut failures: MessageReader<AssetLoadFailedEvent<PixloomSceneFile>>,
    mut changes: MessageReader<AssetEvent<WatchedFile>>,
    mut failed: Local<HashMap<AssetId<PixloomSceneFile>, Watches>>,
) {
    for failure in failures.read() {
        if let AssetLoadError::AssetLoaderError(error) = &failure.error
            && let Some(SceneError { files, .. }) = error.error().downcast_ref()
        {
            failed.insert(failure.id, files.iter().map(|(path, was_read)| (server.load(path), *was_read)).collect());
        }
    }
    failed.retain(|scene, _| server.get_load_state(*scene).is_some_and(|state| !state.is_loaded()));

    let changes: Vec<_> = changes.read().collect();
    let has_changed = |(file, was_read): &(Handle<WatchedFile>, bool)| {
        changes.iter().any(|change| change.is_modified(file) || (change.is_added(file) && !was_read))
    };
    for (scene, _) in failed.iter().filter(|(_, files)| files.iter().any(has_changed)) {
        if let Some(path) = server.get_path(*scene) {
            server.reload(path);
        }
    }
}
