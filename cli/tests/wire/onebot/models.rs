//! Checks the stand-in against software that others wrote: the event models of `nonebot-adapter-onebot`.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use super::{GROUP, NapCat, fixture::Fixture, stand_in::BOT};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tools/onebot_events.py");

/// `PEERS_PYTHON` names a Python that has the package.
#[tokio::test]
#[ignore = "needs nonebot-adapter-onebot"]
async fn every_kind_of_event_parses_as_its_own_model() {
    let Fixture { ann, napcat, .. } = &Fixture::start_with(NapCat::client(), "").await;
    let mut expected = vec!["LifecycleMetaEvent", "GroupMessageEvent text"];
    let board = ann.asks("/id", "qq:").await;
    for (uses_strings, omits_roles) in [(false, false), (true, true)] {
        napcat.lock().uses_strings = uses_strings;
        napcat.lock().omits_roles = omits_roles;
        ann.reply(&board, "[CQ:at,qq=all]");
        ann.in_private().send(&[("image", "file", "a,b.png")]);
        napcat.person(7, "Cai").in_private().say("hello");
        expected.extend([
            "GroupMessageEvent reply at text",
            "PrivateMessageEvent image",
            "PrivateMessageEvent text",
        ]);
    }
    let mut state = napcat.lock();
    state.heartbeat(30_000);
    state.join(GROUP, BOT);
    state.mute(GROUP, BOT, 60);
    state.mute(GROUP, BOT, 0);
    state.request_friendship(7);
    state.befriend(7);
    state.log_out();
    expected.extend([
        "HeartbeatMetaEvent",
        "GroupIncreaseNoticeEvent",
        "GroupBanNoticeEvent",
        "GroupBanNoticeEvent",
    ]);
    // The notice of a logout is NapCat's own, so it has only the general model.
    expected.extend(["FriendRequestEvent", "FriendAddNoticeEvent", "NoticeEvent"]);

    let python = std::env::var("PEERS_PYTHON").expect("PEERS_PYTHON must name a Python");
    let mut child =
        Command::new(python).arg(SCRIPT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines: String = state.events.iter().map(|event| format!("{event}\n")).collect();
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().collect::<Vec<_>>(), expected);
}
