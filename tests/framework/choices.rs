//! Numbered choices, on a platform without buttons.

use teahouse::{
    Lang,
    adapter::{Abilities, Input},
    async_trait,
    command::{Command, CommandError, Request, Spec},
    testing::{Shown, TestBot},
    view::{Button, View},
};

use crate::{
    rounds::start,
    setup::{DAY, seconds, tally_bot, text_only},
    tictactoe::TicTacToe,
    village::Village,
};

async fn bot() -> TestBot {
    tally_bot().abilities(text_only()).start().await
}

fn number(on: &Shown, label: &str) -> String {
    on.message().choices.iter().find(|key| key.label == label).unwrap().number.unwrap().to_string()
}

#[tokio::test]
async fn a_message_lists_its_choices_and_each_way_of_typing_one_presses_it() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    let started = ann.say("/tally").await;
    started.assert_shows("[1] +1  [2] +2  [3] Other\n[4] Rules  [5] Help\n[6] Sums\nTo press one, reply");
    assert!(started.board().message().rows.is_empty());
    let lines = ["/do 2", "/do2", "/DO ２", "/do [2]", "/选2", "/do +2", "@testbot 2", "/do@testbot 2"];
    for (line, total) in lines.into_iter().zip((2..).step_by(2)) {
        ann.say(line).await.assert_shows(&format!("Total {total} "));
    }
    let board = ann.say("/do other 4").await.assert_shows("Total 20 ").board();
    let board = ann.reply(&board, "2").await.assert_shows("Total 22 ").board();
    ann.reply(&board, "3 10").await.assert_shows("Total 32 ");
    ann.say("2").await.assert_silent();
    ann.say("/do rules").await.assert_shows("Page rules at 32");
}

#[tokio::test]
async fn a_choice_that_asks_gets_a_prompt_whose_answer_may_be_a_number() {
    let bot = bot().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await.assert_shows("To press one, send its number.");
    let prompt = ann.say("3").await.assert_shows("Reply to this message").board();
    ann.reply(&prompt, "4").await.assert_shows("Total 4 ");
}

#[tokio::test]
async fn bad_choices_are_explained() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    ann.say("/do 1").await.assert_refused("no such choice");
    ann.say("/tally").await;
    for line in ["/do", "/do 0", "/do 77", "/do fly", "/do -1", "/do 99999999999999"] {
        ann.say(line).await.assert_refused("no such choice");
    }
    let refusal = ann.say("/do 1 2").await.assert_refused("one number at a time").board();
    ann.reply(&refusal, "/do 1").await.assert_refused("has no choices now");
    ann.say(&format!("/do 3 {}", "9".repeat(600))).await.assert_refused("too long");
    ann.say("/done").await.assert_silent();
    ann.clone().speaking(Lang::ZhCn).say("/do 77").await.assert_refused("没有这个选项");
}

#[tokio::test]
async fn a_late_number_never_presses_what_has_taken_its_place() {
    let bot = TestBot::new().game::<TicTacToe>().abilities(text_only()).start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let lobby = ann.say("/tictactoe").await.board();
    let (join, begin) = (number(&lobby, "Join"), number(&lobby, "Start"));
    // Another message has come between, and the lobby has been posted again.
    ann.say("/help").await;
    bob.say(&format!("/do {join}")).await.assert_shows("2. Bob");
    let board = ann.reply(&lobby, &begin).await.assert_shows("Ann's turn").board();
    assert!(
        board.message().choices.iter().all(|key| lobby
            .message()
            .choices
            .iter()
            .all(|it| it.number != key.number))
    );
    ann.say(&format!("/do {begin}")).await.assert_refused("no longer offered");
    ann.reply(&lobby, &begin).await.assert_refused("moved on");
}

#[tokio::test]
async fn a_reply_to_an_old_board_is_a_late_press_of_it() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    let old = ann.say("/tally").await.board();
    ann.say("/add 5").await;
    ann.reply(&old, "2").await.assert_refused("moved on");
    ann.reply(&old, "1").await.assert_shows("Total 6 ");
}

#[tokio::test]
async fn numbers_come_round_again_but_never_in_a_reply_or_from_an_idle_board() {
    let bot = bot().await;
    let ann = bot.group().user("Ann");
    let idle = ann.say("/solo").await.board();
    let (first, mut highest) = (ann.say("/tally").await.board(), 0);
    for _ in 0..40 {
        ann.say("/stop").await;
        bot.advance(seconds(120)).await;
        let board = ann.say("/tally").await.board();
        highest = board.message().choices.iter().filter_map(|key| key.number).fold(highest, u32::max);
    }
    assert_eq!(highest, 99);
    ann.reply(&first, &number(&first, "+2")).await.assert_refused("That game is over");
    bot.advance(seconds(5 * DAY)).await;
    ann.reply(&first, &format!("/do {}", number(&first, "+2"))).await.assert_refused("no choices now");
    ann.say(&format!("/do {}", number(&idle, "+2"))).await.assert_shows("Solo").assert_shows("Total 2 ");
}

#[tokio::test]
async fn a_typed_press_has_the_checks_of_a_button() {
    let bot = bot().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let anns = ann.say("/solo").await.board();
    bob.say("/solo").await;
    bob.press(&anns, "+1").await.assert_refused("Ann's game");
    ann.say("/do +2").await.assert_shows("Total 2 of 100, by Ann");
    ann.send(Input::Text("/do +2".into()), 3).await.assert_shows("Total 4 ");
    bot.restart().await;
    ann.press(&anns, "+1").await.assert_shows("Total 5 ");

    let question = ann.say("/forgetme").await.board();
    bob.press(&question, "Erase").await.assert_refused("someone else");
    ann.press(&question, "Keep").await.assert_shows("Nothing was erased");
    ann.press(&question, "Erase").await.assert_refused("no longer offered");
    ann.reply(&question, &number(&question, "Erase")).await.assert_refused("no longer offered");
    ann.say("/forgetme").await;
    ann.say("/do erase").await.assert_shows("is erased");

    let menu = group.admin("Cy").say("/settings").await.board();
    bob.press(&menu, "Language").await.assert_refused("admins");
}

#[tokio::test]
async fn a_number_that_no_message_lists_is_left_to_the_game() {
    let bot = bot().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    ann.say("50").await.assert_shows("Total 50 ");
}

#[tokio::test]
async fn nothing_changes_where_there_are_buttons() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    assert!(!ann.say("/tally").await.text().contains("[1]"));
    ann.say("/do 1").await.assert_refused("no such command");
    ann.say("4").await.assert_shows("Total 4 ");
}

#[tokio::test]
async fn no_rows_means_no_buttons_and_the_list_outlasts_a_long_text() {
    let mut can = Abilities::default();
    (can.rows, can.text_limit) = (0, 200);
    let bot = tally_bot().abilities(can).start().await;
    let help = bot.private("Ann").say("/help").await.board();
    assert!(help.text().encode_utf16().count() <= 200 && help.text().contains("…\n[1] "), "{help:?}");
}

#[tokio::test]
async fn messages_print_the_prefix_of_their_platform() {
    let mut can = text_only();
    can.prefix = "!";
    let bot = tally_bot().abilities(can).start().await;
    let ann = bot.group().admin("Ann");
    for line in ["!help", "/help", "！help"] {
        let help = ann.say(line).await.assert_shows("!tally").assert_shows("send !do and").text();
        assert!(!help.contains('/'), "{help}");
    }
    ann.say("!tally").await;
    ann.say("!do +1").await;
    ann.say("!invite").await.assert_shows("\n!join ").assert_shows("\nother: /join ");
    ann.say("!do rules").await.assert_shows("Page rules");
    bot.private("a/help").say("!tally").await.assert_shows("by a/help");
    bot.private("Bob").on_other_platform().say("/help").await.assert_shows("/tally");
}

struct Do;

#[async_trait]
impl Command for Do {
    fn spec(&self) -> Spec {
        Spec::new("do")
    }

    fn texts(&self) -> Vec<(Lang, &'static str)> {
        vec![(Lang::En, "cmd-do = Do it")]
    }

    async fn run(&self, _: &Request) -> Result<View, CommandError> {
        Ok(View::new("Done")
            .row([Button::command("Again", "id"), Button::link("Site", "https://example.org/help")]))
    }
}

#[tokio::test]
async fn an_authors_own_do_comes_first_and_a_link_needs_no_number() {
    let bot = tally_bot().command(Do).abilities(text_only()).start().await;
    let ann = bot.group().user("Ann");
    let done = ann.say("/do").await.board();
    assert_eq!(
        done.text(),
        "Done\n[1] Again\nSite: https://example.org/help\nTo press one, reply with its number."
    );
    ann.reply(&done, "1").await.assert_shows("test:Ann");
}

#[tokio::test]
async fn a_reply_to_a_ping_is_one_to_its_board_and_a_wrong_number_is_explained() {
    let bot = TestBot::new().game::<Village>().abilities(text_only()).start().await;
    let group = bot.group();
    let players = start(&group, "/village", 3).await;
    let [.., board, ping] = &group.messages()[..] else { panic!() };
    assert!(ping.text().contains("🔔"));
    players[1].reply(ping, &number(board, "My role")).await.assert_shows("You are a villager");
    for to in [board, ping] {
        players[1].reply(to, "77").await.assert_refused("no such choice");
        players[1].reply(to, "77 of them").await.assert_silent();
    }
}

#[tokio::test]
async fn a_name_cannot_pass_for_a_choice() {
    let bot = bot().await;
    bot.private("[5] +9 [x]").say("/tally").await.assert_shows("by (5) +9 [x]\n");
}
