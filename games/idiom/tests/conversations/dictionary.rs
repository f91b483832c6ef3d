//! Looking idioms up, and changing the dictionary from chat.

use teahouse::{Lang, testing::TestBot};
use teahouse_idiom::Idiom;

use crate::fixtures::{bot, setup};

async fn built_in() -> TestBot {
    TestBot::new().game::<Idiom>().config("admins = ['test:Root']").start().await
}

#[tokio::test]
async fn anyone_can_look_an_idiom_up() {
    let bot = built_in().await;
    let ann = bot.group().user("Ann");
    for line in ["/idiom 一心一意", "/idiom show 一心一意", "/查成语“一心一意”"] {
        let shown = ann.say(line).await;
        shown.assert_shows("一心一意 yi1 xin1 yi1 yi4").assert_shows("Wholeheartedly");
        shown.assert_shows("at these levels: beginner, common, standard");
    }
    ann.say("/idiom 一丁不識")
        .await
        .assert_shows("一丁不识")
        .assert_shows("CC-CEDICT")
        .assert_shows("never the answer");
    ann.say("/idiom 茶馆开张").await.assert_refused("茶馆开张 is not in the dictionary");
    let mei = bot.private("Mei").speaking(Lang::ZhTw);
    mei.say("/idiom 一丝不苟").await.assert_shows("一絲不苟").assert_shows("每個細節");
}

#[tokio::test]
async fn without_an_idiom_the_command_explains_itself() {
    let bot = built_in().await;
    for line in ["/idiom", "/idiom help", "/idiom add", "/idiom delete 一心一意"] {
        bot.private("Root").say(line).await.assert_shows("/idiom 一心一意").assert_shows("/idiom remove");
    }
}

#[tokio::test]
async fn only_bot_admins_change_the_dictionary() {
    let bot = built_in().await;
    let ann = bot.group().admin("Ann");
    for line in ["/idiom add 茶馆开张", "/idiom remove 一心一意", "/idiom fix 一心一意 nonsense"]
    {
        ann.say(line).await.assert_refused("Only the bot's admins");
    }
    ann.say("/idiom 茶馆开张").await.assert_refused("not in the dictionary");
    ann.say("/idiom 一心一意").await.assert_shows("Wholeheartedly");
}

#[tokio::test]
async fn changes_apply_at_once_and_outlast_a_reload_and_a_restart() {
    let bot = setup("足不出户", "strict_mode = true").start().await;
    let (root, ann) = (bot.private("Root"), bot.private("Ann"));
    ann.say("/handle").await;
    ann.say("银行行长").await.assert_refused("strict");
    root.say("/idiom add 銀行行長 yín háng háng zhǎng Head of a bank").await.assert_shows("Added");
    root.say("/idiom remove 一心一意").await.assert_shows("is removed");
    root.say("/idiom remove 足不出户").await.assert_shows("is removed");
    ann.say("银行行长").await.assert_shows("9 guesses left");
    ann.say("一心一意").await.assert_refused("strict");
    ann.say("足不出户").await.assert_shows("Ann got it");

    root.say("/reload").await.assert_shows("is reloaded");
    bot.restart().await;
    ann.say("/idiom 足不出户").await.assert_refused("was removed");
    ann.say("/handle").await;
    ann.say("/stop").await.assert_shows("银行行长 yin2 hang2 hang2 zhang3").assert_shows("Head of a bank");
}

#[tokio::test]
async fn a_fix_keeps_what_it_does_not_mention() {
    let bot = bot("足不出户").await;
    let root = bot.private("Root");
    root.say("/idiom add 银行行长").await.assert_shows("yin2 xing2").assert_shows("character by character");
    root.say("/idiom fix 银行行长 银行的负责人").await.assert_shows("Corrected");
    root.say("/idiom fix 银行行长 yin2 hang2 hang2 zhang3").await.assert_shows("银行的负责人");
    root.say("/idiom fix 一心一意 Of one mind").await.assert_shows("yi1 xin1 yi1 yi4\nOf one mind");
    bot.restart().await;
    root.say("/idiom 银行行长")
        .await
        .assert_shows("hang2 zhang3\n银行的负责人\nIt can be the answer at every");
    root.say("/idiom 一心一意").await.assert_shows("Of one mind\nIt can be guessed, but");
}

#[tokio::test]
async fn adding_undoes_a_removal_and_promotes_a_guess() {
    let bot = built_in().await;
    let root = bot.private("Root");
    root.say("/idiom fix 一心一意 Of one mind").await;
    root.say("/idiom 删除 一心一意").await.assert_shows("is removed");
    root.say("/idiom add 一心一意").await.assert_shows("Back in the dictionary");
    root.say("/idiom 一心一意").await.assert_shows("Wholeheartedly").assert_shows("common, standard");
    root.say("/idiom add 一丁不识").await.assert_shows("Added");
    root.say("/idiom 一丁不识").await.assert_shows("every level");
    root.say("/idiom add 茶馆开张").await;
    root.say("/idiom remove 茶馆开张").await;
    root.say("/idiom 茶馆开张").await.assert_refused("not in the dictionary");
}

#[tokio::test]
async fn a_bad_change_is_refused_with_its_cause() {
    let bot = bot("足不出户\n一心一意").await;
    let root = bot.private("Root");
    for (line, cause) in [
        ("add 茶香四溢 cha2 xing1 si4 yi4", "香 is not read “xing1”. It can be read xiang1."),
        ("add 茶香四溢 cha xing si yi", "香 is not read “xing”"),
        ("fix 足不出户 zú bù chǔ hù Stay home", "出 is not read “chu3”"),
        ("add 茶香四溢 cha2 xiang1 si4 茶很香", "four syllables"),
        ("add 茶香四", "that has 3"),
        ("add 茶香四溢x", "in Chinese characters"),
        ("add 足不出\u{2a6d6}", "don't know how"),
        ("add 结束游戏", "stop a game"),
        ("add 足不出戶", "already an answer"),
        ("fix 足不出户", "give its pinyin, its meaning or both"),
        ("fix 茶香四溢 Fragrant", "not in the dictionary"),
        ("remove 茶香四溢", "not in the dictionary"),
        ("remove 足不出户 一心一意", "one idiom at a time"),
    ] {
        root.say(&format!("/idiom {line}")).await.assert_refused(cause);
    }
    root.say("/idiom 茶香四溢").await.assert_refused("not in the dictionary");
    root.say("/idiom 足不出户").await.assert_shows("zu2 bu4 chu1 hu4");
}

#[tokio::test]
async fn there_is_always_an_answer() {
    let bot = bot("足不出户\n一心一意").await;
    let root = bot.private("Root");
    root.say("/idiom remove 一心一意").await.assert_shows("is removed");
    root.say("/idiom remove 足不出户").await.assert_refused("the last answer");
    bot.write("words.txt", "一心一意");
    bot.restart().await;
    root.say("/handle").await;
    root.say("一心一意").await.assert_shows("Root got it");
}

#[tokio::test]
async fn a_file_can_add_to_the_built_in_answers() {
    let bot = crate::fixtures::setup("茶香四溢", "add_answers = true").start().await;
    let ann = bot.private("Ann");
    ann.say("/idiom 茶香四溢").await.assert_shows("at every level");
    ann.say("/idiom 画蛇添足").await.assert_shows("at these levels: beginner, common, standard.");
}

#[tokio::test]
async fn bot_admins_can_list_their_changes_a_page_at_a_time() {
    let bot = crate::fixtures::bot("足不出户").await;
    let root = bot.private("Root");
    root.say("/idiom changes").await.assert_shows("No idiom has been changed");
    for line in ["remove 一心一意", "fix 足不出户 zu2 bu4 chu1 hu4 at home"] {
        root.say(&format!("/idiom {line}")).await;
    }
    for last in "的了人我在有他这中大来上国个到说们为子和你地出道也时年得就那".chars()
    {
        bot.advance(std::time::Duration::from_secs(5)).await;
        root.say(&format!("/idiom add 茶香四{last}")).await.assert_shows("Added");
    }
    let first = root.say("/idiom changes").await;
    first.assert_shows("Changed idioms: 32 · page 1 of 2\n一心一意 · removed\n茶香四上 · added");
    root.press(&first.board(), "›").await.assert_shows("足不出户 · own reading, own meaning");
    root.say("/idiom changes 3").await.assert_refused("from 1 to 2");
    bot.private("Ann").say("/idiom changes").await.assert_refused("admin");
}
