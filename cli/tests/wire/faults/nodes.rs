//! Two nodes on one database, fed by webhook.

use futures_util::future::join_all;
use serde_json::Value;
use teahouse::game::Rng;
use tokio::time::{sleep, timeout};

use super::{
    database::Database,
    play::{ADMIN, ANSWER, ANSWERS, actions, assert_no_violations, config, flip, person},
    postgres::{PASSWORD, Postgres},
    timing::{POLL_INTERVAL, WAIT_LIMIT},
};
use crate::{
    bot::{Bot, until},
    telegram::{Person, SUPERGROUP, Server, WEBHOOK_KEYS},
};

struct Cluster {
    nodes: [Bot; 2],
    addresses: [String; 2],
    server: Server,
    postgres: Postgres,
}

fn node_config(server: &Server, postgres: &Postgres, more: &str) -> String {
    config(server, &postgres.url(), more) + WEBHOOK_KEYS
}

/// Sends an update again and again until the node accepts it, as Telegram does.
pub async fn deliver_until_accepted(server: &Server, address: &str, update: &Value) {
    let tries = async {
        while let status @ (None | Some(201..)) = server.deliver(address, update).await {
            assert_eq!(status, Some(503));
            sleep(POLL_INTERVAL).await;
        }
    };
    timeout(WAIT_LIMIT, tries).await.expect("the update was never taken");
}

impl Cluster {
    /// Starts both nodes at the same time, on an empty database.
    async fn start(more: &str) -> Self {
        let (postgres, server) = (Postgres::new(), Server::start().await);
        let nodes = [(); 2].map(|()| Bot::start(&node_config(&server, &postgres, more), ANSWERS));
        until(|| nodes.iter().all(|node| node.log().contains("online")).then_some(())).await;
        let addresses = [nodes[0].address().await, nodes[1].address().await];
        Self { nodes, addresses, server, postgres }
    }

    async fn database(&self) -> Database {
        Database::at(&self.postgres.url()).await
    }

    async fn deliver_to(&self, node: usize, update: Value) {
        deliver_until_accepted(&self.server, &self.addresses[node], &update).await;
    }

    async fn deliver_to_both(&self, update: Value) {
        tokio::join!(self.deliver_to(0, update.clone()), self.deliver_to(1, update));
    }

    /// Returns `count` people who have each started the daily solitaire.
    async fn solitaire_players(&self, count: i64) -> Vec<Person> {
        let people: Vec<_> = (100..100 + count).map(|id| person(&self.server, id, "Ann")).collect();
        for person in &people {
            self.deliver_to_both(person.say("/solitaire daily")).await;
            person.board("Flip").await;
        }
        // Wait until the messages are stored. Before that, a fault could make the bot send one again.
        self.database().await.delivered().await;
        people
    }

    /// Checks that the store holds this many flips for each person, and that each has one board, which shows
    /// them.
    async fn assert_flipped(&self, people: &[Person], flips: usize) {
        let mut db = self.database().await;
        assert_eq!(db.count(&format!("sessions WHERE revision = {flips}")).await, people.len() as i64);
        db.delivered().await;
        for person in people {
            let shown: Vec<_> = person.posts().iter().map(|post| actions(&post.content.text)).collect();
            assert_eq!(shown, [Some(flips)]);
        }
    }

    /// Sends `line` to a node as this person, again and again, until the answer contains `wanted`.
    async fn repeat_until_answer(&self, node: usize, person: &Person, line: &str, wanted: &str) {
        let tries = async {
            loop {
                let before = person.posts().len();
                self.deliver_to(node, person.say(line)).await;
                if until(|| person.posts().into_iter().nth(before)).await.content.text.contains(wanted) {
                    break;
                }
                sleep(POLL_INTERVAL).await;
            }
        };
        assert!(timeout(WAIT_LIMIT, tries).await.is_ok(), "node {node} never said {wanted:?} to {line:?}");
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_no_violations(&self.server);
            assert!(
                self.nodes.iter().map(Bot::log).all(|it| !it.contains("panicked") && !it.contains(PASSWORD))
            );
        }
    }
}

fn count(person: &Person, text: &str) -> usize {
    person.posts().iter().filter(|post| post.content.text.contains(text)).count()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn copies_count_once_and_racing_answers_have_one_winner() {
    const ROUNDS: i64 = 12;
    let cluster = Cluster::start("").await;
    let people = cluster.solitaire_players(3).await;
    for _ in 0..ROUNDS {
        let copies = people.iter().map(|person| cluster.deliver_to_both(flip(person)));
        let rivals =
            people.iter().flat_map(|person| [0, 1].map(|node| cluster.deliver_to(node, flip(person))));
        tokio::join!(join_all(copies), join_all(rivals));
    }
    cluster.assert_flipped(&people, 3 * ROUNDS as usize).await;

    let mut db = cluster.database().await;
    for round in 0..ROUNDS {
        let [ann, bob] = [(10, "Ann"), (11, "Bob")]
            .map(|(id, name)| person(&cluster.server, id, name).at(SUPERGROUP - round));
        tokio::join!(cluster.deliver_to(0, ann.say("/handle")), cluster.deliver_to(1, bob.say("/handle")));
        cluster.deliver_to_both(ann.say("/guess 一心一意")).await;
        let answer = format!("/guess {ANSWER}");
        tokio::join!(cluster.deliver_to(0, ann.say(&answer)), cluster.deliver_to(1, bob.say(&answer)));
        db.wait_until_no_rows("boards WHERE shown < wanted").await;
        assert_eq!((count(&ann, "got it on guess 2"), count(&ann, "already guessed")), (1, 0));
    }
    for rows in ["sessions WHERE game = 'idiom'", "results WHERE won = 1"] {
        assert_eq!(db.count(rows).await, ROUNDS, "{rows}");
    }
    assert_eq!(db.count("players").await, 5);
    assert!(cluster.nodes.iter().all(|node| !node.log().contains("ERROR")));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_timer_fires_once() {
    let cluster = Cluster::start("games.idiom.timeout = '1s'").await;
    let people: Vec<_> = (100..130).map(|id| person(&cluster.server, id, "Ann")).collect();
    join_all(people.iter().zip(0..).map(|(person, at)| cluster.deliver_to(at % 2, person.say("/handle"))))
        .await;
    let mut db = cluster.database().await;
    db.wait_until_no_rows("sessions WHERE ended = 0").await;
    db.delivered().await;
    assert_eq!(db.count("sessions WHERE revision = 1").await, people.len() as i64);
    for person in &people {
        assert_eq!((count(person, "Time is up"), person.posts().len()), (1, 1));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_work_of_a_killed_node_is_taken_over() {
    const FLIPS: usize = 30;
    let mut cluster = Cluster::start("").await;
    let (people, [doomed, survivor]) = (cluster.solitaire_players(6).await, cluster.addresses.clone());
    let mut db = cluster.database().await;
    let gone = std::cell::Cell::new(false);
    let play = async |(person, seed): (&Person, u64)| {
        let mut kill_rng = Rng::seeded(seed);
        for _ in 0..FLIPS {
            let update = flip(person);
            if gone.get()
                || kill_rng.below(4) == 0
                || person.server.deliver(&doomed, &update).await != Some(200)
            {
                deliver_until_accepted(&person.server, &survivor, &update).await;
            }
        }
    };
    let kill = async {
        db.wait_until_no_rows(&format!("sessions WHERE revision < {}", FLIPS / 6)).await;
        cluster.nodes[0].kill();
        gone.set(true);
    };
    tokio::join!(join_all(people.iter().zip(0..).map(play)), kill);
    cluster.assert_flipped(&people, FLIPS).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_board_that_a_dead_node_had_leased_is_delivered_by_the_other() {
    let mut cluster = Cluster::start("").await;
    let (people, mut db) = (cluster.solitaire_players(1).await, cluster.database().await);
    // The first node cannot store its next edit, so it still holds the lease when it is killed.
    cluster.nodes[1].signal("STOP");
    db.rows("SELECT CAST(pg_advisory_lock(1) AS TEXT)").await;
    db.rows(
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS
         'BEGIN PERFORM pg_advisory_xact_lock(1); RAISE EXCEPTION ''too late''; END'",
    )
    .await;
    db.rows("CREATE TRIGGER stall BEFORE UPDATE OF shown ON boards FOR EACH ROW EXECUTE FUNCTION stall()")
        .await;
    cluster.deliver_to(0, flip(&people[0])).await;
    people[0].sees("1 action").await;
    cluster.nodes[0].kill();
    db.rows("SELECT CAST(pg_advisory_unlock(1) AS TEXT)").await;
    db.rows("DROP TRIGGER stall ON boards").await;
    assert_eq!(db.count("boards WHERE lease_until > 0").await, 1);
    cluster.nodes[1].signal("CONT");
    cluster.deliver_to(1, flip(&people[0])).await;
    cluster.assert_flipped(&people, 2).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn play_resumes_after_the_database_has_crashed() {
    const FLIPS: usize = 20;
    let cluster = Cluster::start("").await;
    let (people, mut db) = (cluster.solitaire_players(4).await, cluster.database().await);
    // An update is sent again only if it got no 200. So one that is acknowledged but not stored shows as a
    // missing flip.
    let play = async |person: &Person| {
        for turn in 0..FLIPS {
            cluster.deliver_to(turn % 2, flip(person)).await;
        }
    };
    let crash = async {
        db.wait_until_no_rows("sessions WHERE revision < 3").await;
        cluster.postgres.stop();
        let refused: Vec<_> = people.iter().map(flip).collect();
        let tries = refused
            .iter()
            .zip(cluster.addresses.iter().cycle())
            .map(|(update, to)| cluster.server.deliver(to, update));
        assert_eq!(join_all(tries).await, [Some(503); 4]);
        for ready in join_all(cluster.nodes.iter().map(|node| node.get("/readyz"))).await {
            assert!(ready.starts_with("HTTP/1.1 503") && ready.contains("store: down"), "{ready}");
        }
        cluster.postgres.start();
        join_all(refused.into_iter().map(|update| cluster.deliver_to_both(update))).await;
    };
    tokio::join!(join_all(people.iter().map(play)), crash);
    cluster.assert_flipped(&people, FLIPS + 1).await;
    for node in &cluster.nodes {
        assert!(node.get("/readyz").await.starts_with("HTTP/1.1 200"));
    }
}

const ADD: &str = "/idiom add 茶香四溢 cha2 xiang1 si4 yi4 Fragrant";
const LOOK_UP: &str = "/idiom 茶香四溢";

impl Cluster {
    /// Changes both config files, so that a reload switches solitaire off.
    fn switch_solitaire_off(&self) {
        let config = node_config(&self.server, &self.postgres, "games.solitaire.enabled = false");
        self.nodes.iter().for_each(|node| node.rewrite_config(&config));
    }

    async fn reloaded(&self, node: usize) {
        until(|| self.nodes[node].log().contains("reloaded the config").then_some(())).await;
        let bob = person(&self.server, 50 + node as i64, "Bob");
        self.deliver_to(node, bob.say("/help")).await;
        assert!(!bob.sees("Idiom Wordle").await.content.text.contains("/solitaire"));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_reload_and_a_dictionary_edit_reach_the_other_node() {
    let cluster = Cluster::start("").await;
    let ann = person(&cluster.server, ADMIN, "Ann");
    cluster.repeat_until_answer(1, &ann, LOOK_UP, "not in the dictionary").await;
    cluster.repeat_until_answer(0, &ann, ADD, "Added").await;
    cluster.repeat_until_answer(1, &ann, LOOK_UP, "Fragrant").await;
    cluster.repeat_until_answer(1, &ann, "/idiom remove 茶香四溢", "is removed").await;
    cluster.repeat_until_answer(0, &ann, LOOK_UP, "not in the dictionary").await;
    cluster.repeat_until_answer(1, &ann, "/help", "/solitaire").await;
    cluster.switch_solitaire_off();
    cluster.repeat_until_answer(0, &ann, "/reload", "is reloaded").await;
    tokio::join!(cluster.reloaded(0), cluster.reloaded(1));
}

/// The test hides a table to make one step of a change fail, as if the store went down at that moment.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_change_reaches_the_other_node_though_the_store_fails_on_the_way() {
    let cluster = Cluster::start("").await;
    let (ann, mut db) = (person(&cluster.server, ADMIN, "Ann"), cluster.database().await);

    // An edit that cannot be announced is not made.
    db.rows("ALTER TABLE generations RENAME TO hidden").await;
    cluster.deliver_to(0, ann.say(ADD)).await;
    assert!(ann.finds(|_| true).await.content.text.contains("Nothing was changed"));
    assert_eq!(db.count("key_values WHERE kind <> 'platform'").await, 0);
    // A reload that cannot be announced is announced later.
    cluster.switch_solitaire_off();
    cluster.repeat_until_answer(0, &ann, "/reload", "is reloaded").await;
    db.rows("ALTER TABLE hidden RENAME TO generations").await;
    cluster.reloaded(1).await;

    // A node that hears of an edit but cannot read it tries again.
    cluster.nodes[1].signal("STOP");
    cluster.repeat_until_answer(0, &ann, ADD, "Added").await;
    db.rows("ALTER TABLE key_values RENAME TO hidden").await;
    cluster.nodes[1].signal("CONT");
    until(|| cluster.nodes[1].log().contains("\"key_values\" does not exist").then_some(())).await;
    db.rows("ALTER TABLE hidden RENAME TO key_values").await;
    cluster.repeat_until_answer(1, &ann, LOOK_UP, "Fragrant").await;
}
