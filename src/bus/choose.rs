//! Turning a typed number or label into the press of a choice, where there are no buttons.

use std::sync::Arc;

use super::parse::{Intent, Parser};
use crate::Refusal;
use crate::adapter::Input;
use crate::base::{Listed, Subject, find_label, leading_number};
use crate::game::{Heard, Manner};
use crate::registry::LoadedGame;
use crate::services::Services;
use crate::session::{Halt, Incoming};
use crate::store::Lookup;

/// The choice that was typed and the text after it, or why there is none.
type Chosen<'a> = Result<(&'a Listed, &'a str), Refusal>;

/// The event and its intent as a press, if it is one, and otherwise unchanged.
pub(super) async fn choose(
    services: &Services,
    event: &Arc<Incoming>,
    intent: Intent,
) -> Result<(Arc<Incoming>, Intent), Halt> {
    let may_be_press = |heard: &Heard| {
        let is_addressed = heard.manner == Manner::Direct || event.reply_to.is_some();
        !event.connection.abilities.buttons && is_addressed && leading_number(&heard.text).is_some()
    };
    let line = match &intent {
        Intent::Choose(line) => line,
        Intent::Chat(heard) if may_be_press(heard) => &heard.text,
        _ => return Ok((event.clone(), intent)),
    };
    let found = services.store.look_up(event.lookup_key(None)).await?;
    // A label says what it means, whichever message had it.
    let reply_to = event.reply_to.as_ref().filter(|_| leading_number(line).is_some());
    let mut choices = Vec::new();
    if let Some(chat_row) = &found.chat_row {
        choices = services.store.choices(chat_row.id, reply_to).await?;
        // A ping lists nothing, and stands for its game's board.
        if choices.is_empty() && found.message_of.is_some() {
            choices = services.store.choices(chat_row.id, None).await?;
            choices.retain(|choice| choice.press.session == found.message_of && !choice.is_withdrawn);
        }
    }
    let chosen = by_number(line, &choices);
    if let Intent::Chat(heard) = &intent {
        let is_reply_to_bot = found.message_of.is_some()
            || reply_to.is_some_and(|id| choices.iter().any(|it| it.message.as_deref() == Some(id.as_str())));
        let is_chat = match chosen {
            _ if found.prompted_verb.is_some() => true,
            // In a game that is played with numbers, only the newest message's choices come before a move.
            Some(Ok((choice, _))) => {
                let is_newest =
                    !choice.is_withdrawn && choices.iter().all(|it| it.listed_at <= choice.listed_at);
                !is_newest && is_move(event, &found, heard, Manner::Aside).await?
            }
            _ => {
                !is_reply_to_bot || line.contains(' ') || is_move(event, &found, heard, Manner::Reply).await?
            }
        };
        if is_chat {
            return Ok((event.clone(), intent));
        }
    }
    let chosen = chosen.unwrap_or_else(|| by_label(line, &choices, &found));
    // A reply to an earlier board is a late press of it, which its game may still allow.
    let is_offered =
        |choice: &Listed| !choice.is_withdrawn || reply_to.is_some() && choice.press.session.is_some();
    Ok(match chosen {
        Ok((choice, text)) if is_offered(choice) => {
            let data = choice.press.to_string();
            let input =
                if text.is_empty() { Input::Press(data) } else { Input::Answer { data, text: text.into() } };
            let intent = parser(event, "").intent(&input).ok_or(Halt::Ignored)?;
            (Arc::new(event.pressing(choice)), intent)
        }
        Ok((choice, _)) => {
            (event.clone(), Intent::Refuse(Refusal::new("choice-withdrawn").with("number", choice.number)))
        }
        Err(_) if reply_to.is_some() && choices.is_empty() => {
            (event.clone(), Intent::Refuse(Refusal::new("choice-not-there")))
        }
        Err(refusal) => (event.clone(), Intent::Refuse(refusal)),
    })
}

pub(super) fn parser<'a>(event: &'a Incoming, bot: &'a str) -> Parser<'a> {
    Parser { registry: &event.registry, bot, private: event.chat.private, can: &event.connection.abilities }
}

/// `None` if the line does not start with a number.
fn by_number<'a>(line: &'a str, choices: &'a [Listed]) -> Option<Chosen<'a>> {
    let (number, text) = leading_number(line)?;
    Some(match choices.iter().find(|choice| choice.number == number) {
        Some(choice) if text.is_empty() || choice.takes_text() => Ok((choice, text)),
        Some(_) => Err(Refusal::new("choice-one")),
        None => Err(Refusal::new("choice-unknown")),
    })
}

/// The game that is replied to comes first, and other players' boards last, since many have the same labels.
fn by_label<'a>(line: &'a str, choices: &'a [Listed], found: &Lookup) -> Chosen<'a> {
    let is_own =
        |choice: &Listed| found.boards.iter().any(|board| Some(board.session) == choice.press.session);
    let mut offered: Vec<_> = choices.iter().filter(|it| !it.is_withdrawn && !it.label.is_empty()).collect();
    let is_replied_to =
        |choice: &Listed| found.message_of.is_some() && choice.press.session == found.message_of;
    offered.sort_by_key(|choice| (!is_replied_to(choice), choice.is_on_board && !is_own(choice)));
    match find_label(line, &offered) {
        (fitting, text) if let [choice] = fitting[..] => Ok((choice, text)),
        (fitting, _) if fitting.is_empty() => Err(Refusal::new("choice-unknown")),
        _ => Err(Refusal::new("choice-unclear")),
    }
}

/// Whether a running game would take these words as a move, if they were said in this manner.
async fn is_move(event: &Incoming, found: &Lookup, heard: &Heard, manner: Manner) -> Result<bool, Halt> {
    let speaker = found.player.as_ref().map(|player| player.id);
    for board in &found.boards {
        let Some(game) = event.registry.game(&board.game) else { continue };
        let (state, heard) = (board.state.clone(), Heard { manner, speaker, ..heard.clone() });
        let ask = move |game: &LoadedGame| match game.engine().turn_state(&state, speaker)? {
            Some(state) => game.rules.is_move(&state, &heard),
            None => Ok(false),
        };
        if game.call(Subject::Session(board.session), ask).await? {
            return Ok(true);
        }
    }
    Ok(false)
}
