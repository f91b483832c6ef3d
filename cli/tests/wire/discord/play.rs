//! Commands, buttons, forms and messages.

use serde_json::json;

use super::{
    ANSWER, TEXT, World,
    stand_in::{ANN, BOB, BOT, CAI, DM, GENERAL, Person, StandIn, THREAD},
};

#[tokio::test]
async fn commands_are_published_in_every_language() {
    let world = World::start("").await;
    let commands = world.discord().commands.clone();
    let command = |name: &str| commands.iter().find(|command| command["name"] == name).unwrap();
    for name in ["start", "help", "stop", "board", "id", "handle", "guess", "hint", "solitaire", "move"] {
        let translated = &command(name)["description_localizations"];
        for tag in ["zh-CN", "zh-TW"] {
            assert!(!translated[tag].as_str().unwrap().is_ascii(), "/{name} in {tag}");
        }
        assert_eq!(command(name)["contexts"], json!([0, 1]));
    }
    let options = command("handle")["options"].as_array().unwrap();
    assert!(options.iter().any(|option| option["name"] == "strict" && option["type"] == 5));
    assert_eq!(command("guess")["options"][0]["type"], 3);
    world.finish().await;
}

#[tokio::test]
async fn idioms_are_guessed_by_command_and_by_form() {
    let world = World::start(TEXT).await;
    world.begin(GENERAL, "handle").await;
    world.discord().slash(BOB, GENERAL, "guess", &[json!("举足轻重")]);
    let board = world.showing(GENERAL, "举足轻重").await;
    assert!(
        board.content.contains(r"1\. ") && board.content.contains(r"\*\*Bob\*\* \@everyone"),
        "{board:?}"
    );

    let press = world.discord().press(ANN, GENERAL, &board, "Guess");
    assert_eq!(world.callback(press).await, 9);
    world.discord().submit(ANN, GENERAL, press, "三心二意");
    let board = world.showing(GENERAL, "三心二意").await;
    world.until(|discord| discord.shown(GENERAL).filter(|post| !post.buttons.is_empty()).count() == 1).await;

    let press = world.discord().press(ANN, GENERAL, &board, "Guess");
    world.callback(press).await;
    world.discord().submit(ANN, GENERAL, press, ANSWER);
    assert!(!world.showing(GENERAL, ANSWER).await.is_private());
    world.finish().await;
}

#[tokio::test]
async fn a_flag_reaches_the_game() {
    let world = World::start(TEXT).await;
    world.discord().slash(ANN, DM, "handle", &[json!({ "flag": "strict" })]);
    world.discord().say(ANN, DM, "户户素素");
    world.discord().say(ANN, DM, "三心二意");
    let board = world.showing(DM, "三心二意").await;
    assert!(!board.content.contains("户户素素"), "a strict game took a made-up word");
    world.finish().await;
}

#[tokio::test]
async fn a_press_replaces_the_picture_and_its_alt_text_in_place() {
    let world = World::start("").await;
    let before = world.begin(DM, "solitaire").await;
    world.discord().press(ANN, DM, &before, "Flip");
    let after = world.post(DM, |post| post.id == before.id && post.files != before.files).await;
    let [(png, alt)] = &after.files[..] else { panic!("{} files", after.files.len()) };
    assert!(image::load_from_memory(png).is_ok() && *png != before.files[0].0);
    assert!(alt.contains("(11)") && *alt != before.files[0].1, "{alt}");
    world.finish().await;
}

#[tokio::test]
async fn boards_ride_on_the_interactions_response() {
    let world = World::start(TEXT).await;
    assert!(world.begin(DM, "solitaire").await.content.contains(r"\* \* \*"));
    // On a starved machine any one answer may be deferred, so ask until one is not.
    let (mut posted, mut edited) = (false, false);
    for _ in 0..10 {
        let old = world.post(DM, |post| !post.buttons.is_empty()).await;
        let command = world.discord().slash(ANN, DM, "board", &[]);
        posted |= world.callback(command).await == 4;
        world.until(|discord| discord.post(old.id).deleted).await;
        let board = world.post(DM, |post| !post.buttons.is_empty()).await;
        let press = world.discord().press(ANN, DM, &board, "Flip");
        edited |= world.callback(press).await == 7;
        world.post(DM, |post| post.id == board.id && post.content != board.content).await;
        if posted && edited {
            return world.finish().await;
        }
    }
    panic!("posted: {posted}, edited: {edited}");
}

#[tokio::test]
async fn refusals_are_private_and_in_the_players_language() {
    let world = World::start(TEXT).await;
    let board = world.begin(GENERAL, "solitaire").await;
    world.discord().press(CAI, GENERAL, &board, "Flip");
    let refusal = world.post(GENERAL, |post| post.is_private() && post.content.contains("Ann")).await;
    assert!(refusal.content.contains(|c| ('一'..='龥').contains(&c)), "{refusal:?}");

    world.discord().slash(ANN, GENERAL, "move", &[json!("12 0 5")]);
    assert!(world.post(GENERAL, |post| post.id > refusal.id && !post.content.is_empty()).await.is_private());
    assert_eq!(world.discord().post(board.id).content.clone(), board.content);
    world.finish().await;
}

#[tokio::test]
async fn a_thread_has_a_game_of_its_own() {
    let world = World::start(TEXT).await;
    for (place, guess) in [(GENERAL, "举足轻重"), (THREAD, "三心二意")] {
        world.begin(place, "handle").await;
        world.discord().slash(ANN, place, "guess", &[json!(guess)]);
        world.showing(place, guess).await;
    }
    assert!(!world.showing(THREAD, "三心二意").await.content.contains("举足轻重"));
    world.finish().await;
}

#[tokio::test]
async fn without_message_content_only_mentions_are_heard() {
    let world = World::start(TEXT).await;
    world.discord().say(ANN, GENERAL, &format!("<@{BOT}>猜成语"));
    world.discord().say(ANN, GENERAL, "举足轻重");
    world.discord().say(ANN, GENERAL, &format!("<@{BOT}> 三心二意"));
    assert!(!world.showing(GENERAL, "三心二意").await.content.contains("举足轻重"));
    world.finish().await;
}

#[tokio::test]
async fn with_message_content_plain_guesses_and_replies_count_in_order() {
    let server = StandIn::start().await;
    server.state().content_allowed = true;
    let world = World::start_on(server, &format!("{TEXT}\ndiscord.message_content = true")).await;
    let board = world.begin(GENERAL, "handle").await;
    world.discord().write(ANN, GENERAL, "户户素素", Some(&board));
    world.discord().say(Person { id: 99, ..ANN }, GENERAL, ANSWER); // another bot
    world.discord().say(BOB, GENERAL, "a secret between friends");
    let guesses = ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计", "画蛇添足", "守株待兔"];
    for guess in guesses {
        world.discord().say(BOB, GENERAL, guess);
    }
    let board = world.showing(GENERAL, "守株待兔").await.content;
    let places = guesses.map(|guess| board.find(guess).unwrap());
    assert!(places.is_sorted() && board.contains("户户素素") && !board.contains(ANSWER), "{board}");
    assert!(!world.bot.log().contains("between friends"));
    world.finish().await;
}

#[tokio::test]
async fn only_a_servers_admin_stops_anothers_game() {
    let world = World::start(TEXT).await;
    for (place, typed) in [(GENERAL, false), (THREAD, true)] {
        let stop = |who| match typed {
            true => drop(world.discord().say(who, place, &format!("<@{BOT}> stop"))),
            false => drop(world.discord().slash(who, place, "stop", &[])),
        };
        let board = world.begin(place, "handle").await;
        stop(BOB);
        let refusal = world.post(place, |post| post.id > board.id && !post.content.is_empty()).await;
        assert!(!refusal.content.contains(ANSWER));
        stop(CAI);
        world.showing(place, ANSWER).await;
        let asked = world.discord().requests.iter().any(|(line, _)| line.contains("/members/"));
        assert_eq!(asked, typed, "only a plain message lacks its author's permissions");
    }
    world.finish().await;
}
