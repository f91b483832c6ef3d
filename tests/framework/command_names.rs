//! Who gets a command word that two commands want.

use teahouse::{
    Error, Lang, Load, Refusal, async_trait,
    command::{Command, CommandError, Request, Spec},
    game::{Flow, Game, Inquiry, Manifest, Setup, Turn, Viewer},
    testing::{TestBot, TestSetup},
    view::View,
};

use crate::{
    quiz::Quiz,
    setup::{quiz_bot, tally_bot},
};

/// A plug-in with this name and these aliases.
struct PlugIn(&'static str, &'static [&'static str]);

#[async_trait]
impl Command for PlugIn {
    fn spec(&self) -> Spec {
        Spec::new(self.0).aliases(self.1)
    }

    fn texts(&self) -> Vec<(Lang, &'static str)> {
        vec![(Lang::En, "cmd-stats = The plug-in's figures")]
    }

    async fn run(&self, _: &Request) -> Result<View, CommandError> {
        Ok(View::new("The plug-in answers"))
    }
}

/// A game with one command: `/motto`, which the quiz has too, or else `/stats` with an alias of `/top`.
struct Rival<const CLASHES: bool>;

impl<const CLASHES: bool> Game for Rival<CLASHES> {
    type Settings = ();
    type State = ();
    type Move = u8;

    fn manifest() -> Manifest {
        let spec = if CLASHES { Spec::new("motto") } else { Spec::new("stats").aliases(&["排行"]) };
        Manifest::new("rival").command(spec).texts(Lang::En, "title = Rival\ncmd-stats = The rival's figures")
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
        View::new("Rival")
    }

    fn answer(&self, _: &mut Inquiry) -> Result<View, Refusal> {
        Ok(View::new("The game answers"))
    }
}

/// Starts the bot, and has Ann win a quiz so that the built-in commands have something to show.
async fn after_a_win(setup: TestSetup) -> TestBot {
    let bot = setup.start().await;
    for line in ["/quiz", "/win 1"] {
        bot.private("Ann").say(line).await;
    }
    bot
}

async fn answer(bot: &TestBot, line: &str) -> String {
    bot.private("Ann").say(line).await.text()
}

/// The lines of `/help` that list this command.
async fn listings(bot: &TestBot, name: &str) -> Vec<String> {
    let (help, start) = (answer(bot, "/help").await, format!("/{name} –"));
    help.lines().filter(|line| line.starts_with(&start)).map(str::to_owned).collect()
}

async fn assert_start_fails(setup: TestSetup, parts: [&str; 3]) {
    let error = setup.try_start().await.err().unwrap().to_string();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[tokio::test]
async fn a_plug_in_named_like_a_built_in_command_replaces_it() {
    let bot = after_a_win(quiz_bot().command(PlugIn("stats", &[]))).await;
    assert_eq!(answer(&bot, "/stats").await, "The plug-in answers");
    assert_eq!(listings(&bot, "stats").await, ["/stats – The plug-in's figures"]);
}

#[tokio::test]
async fn a_games_command_named_like_a_built_in_one_replaces_it() {
    let bot = after_a_win(quiz_bot().game::<Rival<false>>()).await;
    assert_eq!(answer(&bot, "/stats").await, "The game answers");
    assert_eq!(listings(&bot, "stats").await, ["/stats – The rival's figures"]);
}

#[tokio::test]
async fn a_plug_ins_alias_takes_only_that_word_from_a_built_in_command() {
    let bot = after_a_win(quiz_bot().command(PlugIn("record", &["战绩"]))).await;
    assert_eq!(answer(&bot, "/战绩").await, "The plug-in answers");
    for line in ["/stats", "/戰績"] {
        bot.private("Ann").say(line).await.assert_shows("Played: 1");
    }
    for name in ["stats", "record"] {
        assert_eq!(listings(&bot, name).await.len(), 1, "{name}");
    }
}

#[tokio::test]
async fn a_games_alias_takes_only_that_word_from_a_built_in_command() {
    let bot = after_a_win(quiz_bot().game::<Rival<false>>()).await;
    assert_eq!(answer(&bot, "/排行").await, "The game answers");
    for line in ["/top", "/排行榜"] {
        bot.private("Ann").say(line).await.assert_shows("🥇 Ann");
    }
}

#[tokio::test]
async fn a_clash_between_two_games_stops_the_start_and_names_both() {
    let setup = TestBot::new().game::<Quiz>().game::<Rival<true>>();
    assert_start_fails(setup, ["\"motto\"", "/motto of the game quiz", "/motto of the game rival"]).await;
}

#[tokio::test]
async fn a_clash_between_a_game_and_a_plug_in_stops_the_start_and_names_both() {
    for plug_in in [PlugIn("motto", &[]), PlugIn("slogan", &["motto"])] {
        let theirs = format!("/{} of the plug-in", plug_in.0);
        let parts = ["\"motto\"", "/motto of the game quiz", &theirs];
        assert_start_fails(quiz_bot().command(plug_in), parts).await;
    }
}

/// A plug-in that is `/motto`, or `/slogan` with that alias, and gives way.
struct Newcomer(&'static str);

#[async_trait]
impl Command for Newcomer {
    fn spec(&self) -> Spec {
        Spec::new(self.0).aliases(&["motto", "saying"]).gives_way()
    }

    async fn run(&self, _: &Request) -> Result<View, CommandError> {
        Ok(View::new("The newcomer answers"))
    }
}

#[tokio::test]
async fn a_command_that_gives_way_loses_only_the_words_that_clash() {
    for (name, saying) in [("slogan", "The newcomer answers"), ("motto", "There is no such command")] {
        let bot = quiz_bot().command(Newcomer(name)).start().await;
        bot.private("Ann").say("/motto").await.assert_shows("Motto:");
        bot.private("Ann").say("/saying").await.assert_shows(saying);
    }
}

#[tokio::test]
async fn help_knows_every_alias() {
    let bot = tally_bot().start().await;
    for (topic, shown) in [
        ("排行榜", "/top – "),
        ("/結束", "/stop – "),
        ("不玩了", "/stop – "),
        ("加", "Also: /加"),
        ("TALLY", "Also: /计数"),
    ] {
        bot.private("Ann").say(&format!("/help {topic}")).await.assert_shows(shown);
    }
}
