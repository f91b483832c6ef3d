//! Commands, buttons, forms and messages.

use serde_json::json;

use super::{
    fixture::{ANSWER, Fixture, TEXT_BOARDS},
    stand_in::{ANN, BOB, BOT, CAI, DM, GENERAL, Person, StandIn, THREAD},
};

#[tokio::test]
async fn commands_are_published_in_every_language() {
    let fixture = Fixture::start("").await;
    let commands = fixture.discord().commands.clone();
    let command = |name: &str| commands.iter().find(|command| command["name"] == name).unwrap();
    for name in ["start", "help", "stop", "board", "id", "handle", "guess", "hint", "solitaire", "move"] {
        let translated = &command(name)["description_localizations"];
        for tag in ["zh-CN", "zh-TW"] {
            assert!(!translated[tag].as_str().unwrap().is_ascii(), "/{name} in {tag}");
        }
        assert_eq!(command(name)["contexts"], json!([0, 1, 2]));
    }
    let options = command("handle")["options"].as_array().unwrap();
    assert!(options.iter().any(|option| option["name"] == "strict" && option["type"] == 5));
    assert_eq!(command("guess")["options"][0]["type"], 3);
    fixture.finish().await;
}

#[tokio::test]
async fn idioms_are_guessed_by_command_and_by_form() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(GENERAL, "handle").await;
    fixture.discord().slash(BOB, GENERAL, "guess", &[json!("举足轻重")]);
    let board = fixture.showing(GENERAL, "举足轻重").await;
    assert!(
        board.content.contains(r"1\. ") && board.content.contains(r"\*\*Bob\*\* \@everyone"),
        "{board:?}"
    );

    let press = fixture.discord().press(ANN, GENERAL, &board, "Guess");
    assert_eq!(fixture.callback(press).await, 9);
    fixture.discord().submit(ANN, GENERAL, press, "三心二意");
    let board = fixture.showing(GENERAL, "三心二意").await;
    fixture
        .until(|discord| discord.shown(GENERAL).filter(|post| !post.buttons.is_empty()).count() == 1)
        .await;

    let press = fixture.discord().press(ANN, GENERAL, &board, "Guess");
    fixture.callback(press).await;
    fixture.discord().submit(ANN, GENERAL, press, ANSWER);
    assert!(!fixture.showing(GENERAL, ANSWER).await.is_private());
    fixture.finish().await;
}

#[tokio::test]
async fn a_flag_reaches_the_game() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().slash(ANN, DM, "handle", &[json!({ "flag": "strict" })]);
    fixture.discord().say(ANN, DM, "户户素素");
    fixture.discord().say(ANN, DM, "三心二意");
    let board = fixture.showing(DM, "三心二意").await;
    assert!(!board.content.contains("户户素素"), "a strict game took a made-up word");
    fixture.finish().await;
}

#[tokio::test]
async fn a_press_replaces_the_picture_and_its_alt_text_in_place() {
    let fixture = Fixture::start("").await;
    let before = fixture.start_game(DM, "solitaire").await;
    fixture.discord().press(ANN, DM, &before, "Flip");
    let after = fixture.post(DM, |post| post.id == before.id && post.files != before.files).await;
    let [(png, alt)] = &after.files[..] else { panic!("{} files", after.files.len()) };
    assert!(image::load_from_memory(png).is_ok() && *png != before.files[0].0);
    assert!(alt.contains("(11)") && *alt != before.files[0].1, "{alt}");
    fixture.finish().await;
}

#[tokio::test]
async fn boards_are_sent_in_the_interaction_response() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    assert!(fixture.start_game(DM, "solitaire").await.content.contains(r"\* \* \*"));
    // On a busy machine any answer may be deferred, so ask until one comes directly.
    let (mut posted, mut edited) = (false, false);
    for _ in 0..10 {
        let old = fixture.post(DM, |post| !post.buttons.is_empty()).await;
        let command = fixture.discord().slash(ANN, DM, "board", &[]);
        posted |= fixture.callback(command).await == 4;
        fixture.until(|discord| discord.post(old.id).deleted).await;
        let board = fixture.post(DM, |post| !post.buttons.is_empty()).await;
        let press = fixture.discord().press(ANN, DM, &board, "Flip");
        edited |= fixture.callback(press).await == 7;
        fixture.post(DM, |post| post.id == board.id && post.content != board.content).await;
        if posted && edited {
            return fixture.finish().await;
        }
    }
    panic!("posted: {posted}, edited: {edited}");
}

#[tokio::test]
async fn refusals_are_private_and_in_the_players_language() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let board = fixture.start_game(GENERAL, "solitaire").await;
    fixture.discord().press(CAI, GENERAL, &board, "Flip");
    let refusal = fixture.post(GENERAL, |post| post.is_private() && post.content.contains("Ann")).await;
    assert!(refusal.content.contains(|c| ('一'..='龥').contains(&c)), "{refusal:?}");

    fixture.discord().slash(ANN, GENERAL, "move", &[json!("12 0 5")]);
    assert!(
        fixture.post(GENERAL, |post| post.id > refusal.id && !post.content.is_empty()).await.is_private()
    );
    assert_eq!(fixture.discord().post(board.id).content.clone(), board.content);
    fixture.finish().await;
}

#[tokio::test]
async fn a_player_is_shown_by_their_nickname_in_its_server() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().set_nickname(BOB, GENERAL, "Bobby");
    fixture.start_game(GENERAL, "handle").await;
    fixture.discord().slash(BOB, GENERAL, "guess", &[json!(ANSWER)]);
    assert!(fixture.showing(GENERAL, ANSWER).await.content.contains("Bobby"));
    fixture.finish().await;
}

#[tokio::test]
async fn a_thread_has_a_game_of_its_own() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    for (place, guess) in [(GENERAL, "举足轻重"), (THREAD, "三心二意")] {
        fixture.start_game(place, "handle").await;
        fixture.discord().slash(ANN, place, "guess", &[json!(guess)]);
        fixture.showing(place, guess).await;
    }
    assert!(!fixture.showing(THREAD, "三心二意").await.content.contains("举足轻重"));
    fixture.finish().await;
}

#[tokio::test]
async fn without_message_content_only_mentions_are_heard() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.discord().say(ANN, GENERAL, &format!("<@{BOT}>猜成语"));
    fixture.discord().say(ANN, GENERAL, "举足轻重");
    fixture.discord().say(ANN, GENERAL, &format!("<@{BOT}> 三心二意"));
    assert!(!fixture.showing(GENERAL, "三心二意").await.content.contains("举足轻重"));
    fixture.finish().await;
}

#[tokio::test]
async fn with_message_content_plain_guesses_and_replies_count_in_order() {
    let server = StandIn::start().await;
    server.state().content_allowed = true;
    let fixture = Fixture::start_on(server, &format!("{TEXT_BOARDS}\ndiscord.message_content = true")).await;
    let board = fixture.start_game(GENERAL, "handle").await;
    fixture.discord().write(ANN, GENERAL, "莫名其妙", Some(&board));
    fixture.discord().say(Person { id: 99, ..ANN }, GENERAL, ANSWER); // another bot
    fixture.discord().say(BOB, GENERAL, "a secret between friends");
    let guesses = ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计", "画蛇添足", "守株待兔"];
    for guess in guesses {
        fixture.discord().say(BOB, GENERAL, guess);
    }
    let board = fixture.showing(GENERAL, "守株待兔").await.content;
    let places = guesses.map(|guess| board.find(guess).unwrap());
    assert!(places.is_sorted() && board.contains("莫名其妙") && !board.contains(ANSWER), "{board}");
    assert!(!fixture.bot.log().contains("between friends"));
    fixture.finish().await;
}

#[tokio::test]
async fn only_a_servers_admin_stops_anothers_game() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    for (place, typed) in [(GENERAL, false), (THREAD, true)] {
        let stop = |who| match typed {
            true => drop(fixture.discord().say(who, place, &format!("<@{BOT}> stop"))),
            false => drop(fixture.discord().slash(who, place, "stop", &[])),
        };
        let board = fixture.start_game(place, "handle").await;
        stop(BOB);
        let refusal = fixture.post(place, |post| post.id > board.id && !post.content.is_empty()).await;
        assert!(!refusal.content.contains(ANSWER));
        stop(CAI);
        fixture.showing(place, ANSWER).await;
        let asked = fixture.discord().requests.iter().any(|(line, _)| line.contains("/members/"));
        assert_eq!(asked, typed, "only a plain message lacks its author's permissions");
    }
    fixture.finish().await;
}
