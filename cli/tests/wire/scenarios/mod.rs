//! Conversations that must work on every platform. Each platform's module turns them into tests.

pub mod builtins;
pub mod idiom;
mod setup;
pub mod solitaire;

macro_rules! tests {
    ($client:ty: $($module:ident::$name:ident),+ $(,)?) => {$(
        #[tokio::test]
        async fn $name() {
            $crate::scenarios::$module::$name::<$client>().await;
        }
    )+};
}

macro_rules! private_chat_tests {
    ($client:ty) => {
        $crate::scenarios::tests!($client:
            builtins::settings_change_by_buttons_in_one_message,
            builtins::a_win_counts_until_the_player_is_forgotten,
            builtins::the_leaderboard_turns_from_picture_to_text_and_back,
            builtins::a_finished_board_offers_another_game,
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

macro_rules! group_tests {
    ($client:ty) => {
        $crate::scenarios::tests!($client: idiom::a_groups_daily_is_played_in_private_and_its_results_appear_in_the_group);
    };
}

pub(crate) use {group_tests, private_chat_tests, tests};
