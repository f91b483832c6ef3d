//! Conversations that every platform must carry. Each platform's module makes tests of them.

pub mod house;
pub mod idiom;
pub mod solitaire;

use crate::seat::{Player, Seat, Shown};

const ANSWER: &str = "足不出户";
const TEXT: &str = "pictures = false";
/// In the caption of a board with no guesses.
const FRESH: &str = "10 guesses left";

/// Ann, with a bot that has only [`ANSWER`] to choose from.
async fn sit<S: Seat>(settings: &str) -> Player<S> {
    Player::new(&format!("games.idiom.answers_file = 'answers.txt'\n{settings}"), &[("answers.txt", ANSWER)])
        .await
}

async fn win<S: Seat>(ann: &mut Player<S>) -> Shown {
    ann.say("/handle", FRESH).await;
    ann.say(&format!("/guess {ANSWER}"), "Ann got it").await
}

macro_rules! tests {
    ($seat:ty: $($module:ident::$name:ident),+ $(,)?) => {$(
        #[tokio::test]
        async fn $name() {
            $crate::scenarios::$module::$name::<$seat>().await;
        }
    )+};
}

macro_rules! in_private {
    ($seat:ty) => {
        $crate::scenarios::tests!($seat:
            house::settings_change_by_buttons_in_one_message,
            house::a_win_counts_until_the_player_is_forgotten,
            house::the_leaderboard_turns_from_picture_to_text_and_back,
            house::a_finished_board_offers_another_game,
            idiom::five_in_a_row_earn_a_certificate,
            idiom::the_daily_is_one_attempt_beside_an_ordinary_game,
            idiom::the_level_picks_the_pool,
            idiom::the_sheet_replaces_the_board_and_gives_it_back,
            idiom::boards_follow_the_notation_and_the_script,
            idiom::a_bot_admin_edits_the_dictionary,
            idiom::others_only_look_idioms_up,
            solitaire::the_marked_buttons_win_a_game,
            idiom::a_csv_file_gives_answers_readings_and_meanings,
        );
    };
}

macro_rules! in_groups {
    ($seat:ty) => {
        $crate::scenarios::tests!($seat: idiom::a_groups_daily_is_played_in_private_and_gathers_there);
    };
}

pub(crate) use {in_groups, in_private, tests};
