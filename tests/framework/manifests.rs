//! A manifest that asks for something that cannot work stops the bot from starting.

use std::time::Duration;

use teahouse::{
    Error, Load, Refusal,
    game::{Flow, Game, Manifest, Setup, Turn, Viewer},
    testing::TestBot,
    view::View,
};

struct Odd<const KIND: u8>;

impl<const KIND: u8> Game for Odd<KIND> {
    type Settings = ();
    type State = ();
    type Move = u8;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("odd");
        match KIND {
            0 => manifest.private_views(),
            1 => manifest.turn_time(Duration::from_secs(1)),
            2 => manifest.computers(),
            3 => manifest.per_player().shareable(),
            4 => manifest.seats(2..=4).lobby_option("size"),
            _ => manifest.seats(2..=4).daily(),
        }
    }

    fn new((): (), _: &Load) -> Result<Self, Error> {
        Ok(Self)
    }

    fn start(&self, _: &mut Setup) -> Result<(), Refusal> {
        Ok(())
    }

    fn play(&self, (): &mut (), _: u8, _: &mut Turn) -> Result<Flow, Refusal> {
        Ok(Flow::OVER)
    }

    fn view(&self, (): &(), _: &Viewer) -> View<u8> {
        View::new("Odd")
    }
}

async fn error<const KIND: u8>() -> String {
    TestBot::new().game::<Odd<KIND>>().try_start().await.err().unwrap().to_string()
}

#[tokio::test]
async fn the_error_names_the_game_and_the_cause() {
    assert_eq!(error::<0>().await, "odd: private_views needs seats");
    assert_eq!(error::<1>().await, "odd: turn_time needs seats");
    assert_eq!(error::<2>().await, "odd: computers needs seats");
    assert_eq!(error::<3>().await, "odd: a game for each player cannot be shareable");
    assert_eq!(error::<4>().await, "odd: the lobby option \"size\" is not one of the game's options");
    assert!(error::<5>().await.contains("neither per player nor daily"));
}
