//! Remembers which printed message a typed line answers, and turns the line into an event.

use std::time::SystemTime;

use teahouse::adapter::{Chat, Event, Input, Message, MessageId, Sender};

/// Who is typing, and in which chat.
#[derive(Clone)]
pub(crate) struct Speaker {
    pub chat: Chat,
    pub sender: Sender,
}

#[derive(Default)]
pub(crate) struct Screen {
    /// Each chat's last message with choices, and their numbers. The newest is last.
    lists: Vec<(Chat, MessageId, Vec<u32>)>,
    /// The prompt that the next line answers.
    prompt: Option<MessageId>,
    last_id: u128,
}

impl Screen {
    /// Ids are stored, so they must differ from those of earlier runs.
    pub fn next_id(&mut self) -> u128 {
        self.last_id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().max(self.last_id + 1);
        self.last_id
    }

    /// Remembers the choices and the prompt of a message that is being printed.
    pub fn remember(&mut self, chat: &Chat, id: &MessageId, message: &Message) {
        let numbers: Vec<_> = message.choices.iter().filter_map(|key| key.number).collect();
        if !numbers.is_empty() {
            self.lists.retain(|(other, ..)| other != chat);
            self.lists.push((chat.clone(), id.clone(), numbers));
        }
        if message.asks.is_some() {
            self.prompt = Some(id.clone());
        }
    }

    /// A line that starts with a number of the newest list that its speaker can see is a reply to that list.
    pub fn event(&mut self, line: &str, Speaker { chat, sender }: Speaker) -> Event {
        let (id, prompt) = (self.next_id(), self.prompt.take());
        let number = line.split_whitespace().next().and_then(|word| word.parse().ok());
        let list = self.lists.iter().rfind(|(of, ..)| *of == chat || of.id == sender.id);
        let (chat, reply_to) =
            match list.filter(|(.., numbers)| number.is_some_and(|it| numbers.contains(&it))) {
                Some((chat, list, _)) if prompt.is_none() => (chat.clone(), Some(list.clone())),
                _ => (chat, prompt),
            };
        Event::new(id, chat, sender, Input::Text(line.into())).reply_to(reply_to)
    }
}
