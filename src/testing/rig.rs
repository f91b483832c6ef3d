//! One game with no bot round it, for benchmarks.

use std::sync::Arc;

use super::conform::Table;
use crate::{
    Error, Load,
    game::{Game, Manifest},
    i18n::Catalog,
};

/// Not part of the supported API.
#[doc(hidden)]
pub struct Rig<G> {
    game: G,
    manifest: Manifest,
    catalog: Arc<Catalog>,
}

impl<G: Game> Rig<G> {
    pub fn new() -> Result<Self, Error> {
        let (game, manifest) = (G::new(G::Settings::default(), &Load::new("."))?, G::manifest());
        let catalog = Arc::new(Catalog::new(&manifest.texts, Some(Arc::new(Catalog::framework()?)))?);
        Ok(Self { game, manifest, catalog })
    }

    /// Starts a game under the default options, and plays the moves that `next` picks from the buttons of
    /// each board. With `draw`, each board after a move is also drawn, and passed on as a PNG file.
    pub fn play(
        &self,
        seed: u64,
        mut next: impl FnMut(Vec<(String, String)>) -> Option<String>,
        mut draw: Option<&mut dyn FnMut(Vec<u8>)>,
    ) -> Result<(), Error> {
        let mut table = Table::new(&self.game, &self.manifest, &self.catalog, seed);
        table.viewer.options.0 =
            self.game.options().iter().map(|choice| (choice.name, choice.default)).collect();
        table
            .viewer
            .names
            .iter_mut()
            .zip(["Ann", "小明", "Bob"])
            .for_each(|((_, name), short)| *name = short.into());
        let refused = |refusal: crate::Refusal| Error::new(refusal.key());
        let call = crate::command::Call::new(self.manifest.start.name, "");
        let mut state = self.game.start(&mut crate::game::Setup::new(call, table.turn())).map_err(refused)?;
        let mut buttons = Vec::new();
        while let Some(text) = next(std::mem::take(&mut buttons)) {
            let mv = text.parse().map_err(|_| Error::new(text))?;
            table.viewer.over = self.game.play(&mut state, mv, &mut table.turn()).map_err(refused)?.over;
            if let Some(draw) = &mut draw {
                let view = self.game.view(&state, &table.viewer).erase();
                view.picture.map(|(scene, _)| scene.to_png().map(draw)).transpose()?;
                buttons.extend(view.rows.into_iter().flatten().filter_map(|button| match button.action {
                    crate::view::Action::Play(mv) => Some((button.label, mv)),
                    _ => None,
                }));
            }
            if table.viewer.over {
                break;
            }
        }
        Ok(())
    }
}
