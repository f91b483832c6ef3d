//! One game with no bot around it, for trials and benchmarks.

use std::sync::Arc;

use super::bot::EPOCH;
use crate::base::{Catalog, DAY, Rng, SessionId, system_time};
use crate::command::Call;
use crate::engine::Erased;
use crate::game::{Game, Manifest, Options, Setup, Turn, Viewer};
use crate::view::Action;
use crate::{Day, Error, Load, PlayerId, Refusal};

/// Not part of the supported API.
#[doc(hidden)]
pub struct Rig<G> {
    pub(super) rules: Erased<G>,
    pub(super) manifest: Manifest,
    pub(super) catalog: Arc<Catalog>,
    /// If there is one, `play` draws only this page, once the game is over.
    pub last_page: Option<String>,
}

impl<G: Game> Rig<G> {
    pub fn new() -> Result<Self, Error> {
        Self::with_settings(G::Settings::default())
    }

    pub fn with_settings(settings: G::Settings) -> Result<Self, Error> {
        let (game, manifest) = (G::new(settings, &Load::new("."))?, G::manifest());
        let catalog = Arc::new(Catalog::new(&manifest.texts, Some(Arc::new(Catalog::framework()?)))?);
        Ok(Self {
            rules: Erased { game, version: manifest.state_version },
            manifest,
            catalog,
            last_page: None,
        })
    }

    /// The view of a group that sees pictures.
    pub(super) fn viewer(&self, names: Vec<(PlayerId, String)>, options: Options) -> Viewer {
        Viewer { names, ..Viewer::new(SessionId(0), self.catalog.clone(), options) }
    }

    /// Starts a game under the default options, and plays the moves that `next` picks from the buttons of
    /// each board. With `draw`, each board after a move is also drawn, and passed on as a PNG file.
    pub fn play(
        &self,
        seed: u64,
        mut next: impl FnMut(Vec<(String, String)>) -> Option<String>,
        mut draw: Option<&mut dyn FnMut(Vec<u8>)>,
    ) -> Result<(), Error> {
        let (game, mut rng) = (&self.rules.game, Rng::seeded(seed));
        let options = Options(game.options().iter().map(|choice| (choice.name, choice.default)).collect());
        let names = (1..).map(PlayerId).zip(["Ann", "小明", "Bob"].map(String::from)).collect();
        let mut viewer = self.viewer(names, options.clone());
        let mut context = || {
            let player = PlayerId(if self.manifest.per_player { 1 } else { 1 + rng.below(3) as i64 });
            let rng = Rng::seeded(rng.next_u64());
            Turn::new(player, system_time(EPOCH), Day(EPOCH / DAY), options.clone(), rng)
        };
        let refused = |refusal: Refusal| Error::new(refusal.key());
        let mut state = game
            .start(&mut Setup::new(Call::new(self.manifest.start.name, ""), context()))
            .map_err(refused)?;
        let mut buttons = Vec::new();
        while !viewer.over
            && let Some(text) = next(std::mem::take(&mut buttons))
        {
            let mv = text.parse().map_err(|_| Error::new(text))?;
            viewer.over = game.play(&mut state, mv, &mut context()).map_err(refused)?.over;
            let Some(draw) = draw.as_mut().filter(|_| viewer.over || self.last_page.is_none()) else {
                continue;
            };
            viewer.page = self.last_page.clone().unwrap_or_default();
            let view = game.view(&state, &viewer).erase();
            view.picture.map(|(scene, _)| scene.to_png().map(draw)).transpose()?;
            buttons.extend(view.rows.into_iter().flatten().filter_map(|button| match button.action {
                Action::Play(mv) => Some((button.label, mv)),
                _ => None,
            }));
        }
        Ok(())
    }
}
