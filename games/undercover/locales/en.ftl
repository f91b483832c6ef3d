title = Who is the undercover
rules =
    For 4 to 12 players. Most share a secret word, and the undercovers have a similar one. Nobody is told their side.
    Press My word to see yours. In turn, give one clue about it, without saying it. Then everyone votes a player out.
    The civilians win when no undercover is left. The undercovers win when they equal the civilians.
lobby-about = Everyone gets a secret word, but the undercover's is a little different. Give clues, and vote out whoever sounds wrong. It may be you!

cmd-undercover = Find the player whose secret word is different
cmd-undercover-name = undercover
cmd-clue = Describe your secret word
cmd-clue-name = clue
cmd-clue-text = Your clue, in at most 120 characters
cmd-clue-text-name = text
option-blank = Blank player
team-civilian = Civilian
team-undercover = Undercover
team-blank = Blank

button-word = My word
button-clue = Give clue
button-in-full = Clues { $page }/{ $pages }
prompt-clue = Describe your word
your-word = Your word: { $word }
your-word-blank = You are the blank, so you have no word. Listen, bluff, and stay in to the end to win.

## The board

heading-clues = Round { $round } · Clues
heading-tie = Round { $round } · The tied speak again
heading-vote = Round { $round } · Vote
heading-second-vote = Round { $round } · Second vote
line-up = { $players } players, { $count } undercover
line-up-blank = { $players } players, { $count } undercover, 1 blank
out-list = Out: { $names }
no-clue = (no clue)
how-to-begin = Everyone: press My word, and keep it secret.
how-to-begin-private = Your word is in our private chat. Keep it secret.
how-to-reply = On your turn, describe your word: reply to this message, or send /clue and your clue.
how-to-command = On your turn, describe your word: press Give clue, or send /clue and your clue.
how-to-vote = Who is the undercover? Press a name. { $voted } of { $count } have voted.
how-to-vote-plain = Who is the undercover? Press a name.
card-speaking = Speaking
card-spoke = ✓ Spoke
card-skipped = No clue
card-waiting = Waiting
card-voting = Deciding…
card-voted = ✓ Voted
card-out = × Out

## The result of a vote

ballot = 🗳 { $name } ({ $count }) ← { $voters }
voted-out = { $name } is voted out.
goes-on = An undercover is still among you.
tie = It is a tie. These players speak again: { $names }.
second-tie = It is a tie again, so nobody is voted out.
no-votes = Nobody voted.
silenced = Out after two silent rounds: { $names }.

## The ending

civilians-win = The civilians win!
undercovers-win = { $count ->
    [1] The undercover wins!
   *[other] The undercovers win!
}
nobody-wins = Nobody is left to win.
stopped = The game was stopped.
reveal-civilian = 🙂 Civilians, with “{ $word }”: { $names }
reveal-undercover = 🕵️ Undercover, with “{ $word }”: { $names }
reveal-blank = ⬜ Blank: { $name }
reveal-blank-won = ⬜ Blank: { $name }, who stayed in and wins too!

## Answers to a move. The chat may see these, so none has a word, a side or a vote in it.

vote-counted = Your vote is in. You can change it until the last player votes.
too-few-for-blank = A game with a blank needs { $count } players. Wait for more, or turn the blank off.
clue-empty = Write your clue after the command, as in /clue You see it often.
clue-too-long = That clue has { $count } characters, and the limit is { $most }. Give a shorter one.
clue-not-allowed = That clue is not allowed. Give another, and keep your word secret.
time-to-vote = The clues are over. Press a name to vote.
time-for-clues = The vote comes after the clues.
vote-self = You can't vote for yourself.
vote-out = That player is already out. Vote for another.
vote-not-tied = This vote is only between the tied players.
vote-unknown = That player is not in this game.
