title = Idiom Chain
rules =
    Each four-character Chinese idiom must begin with the sound that ended the last: 一心一意, 异想天开, 开门见山. No idiom counts twice.
    In a group, /chain is a race: the first answer scores a point. /chain turns opens a lobby, where the clock shrinks and the last player left wins. In private, you play the computer: /chain easy, normal or hard.
    An idiom that nothing can follow earns 2 more points. Each player has 3 hints.
lobby-about = Take turns to follow the last idiom. If your time runs out, you are out. The last player left wins.

cmd-chain = Play idiom chain: each idiom begins where the last ended
cmd-chain-name = chain
cmd-chain-mode = A race, turns, or the computer at one of three strengths
cmd-chain-mode-name = mode
cmd-chain-mode-race = Race
cmd-chain-mode-turns = Turns
cmd-chain-mode-easy = Easy computer
cmd-chain-mode-normal = Normal computer
cmd-chain-mode-hard = Hard computer
cmd-guess = Give the next idiom
cmd-guess-name = guess
cmd-guess-idiom = Four Chinese characters
cmd-guess-idiom-name = idiom
cmd-hint = Get a hint
cmd-hint-name = hint
cmd-stop = End the game

button-guess = Guess
button-hint = Hint
prompt-guess = The next idiom

## The board

form-race = First to { $target }
form-turns = Turns
form-duel = { $strength } computer
meaning = { $meaning } (CC-CEDICT)
meaning-plain = { $meaning }
wanted-syllable = Start with { $character }, or any character read { $sound } in any tone.
wanted-tone = Start with { $character }, or any character read { $sound } in that tone.
wanted-character = Start with the character { $character }.
route-private = Send your idiom.
route-chat = Say your idiom in the chat, or press Guess.
route-reply = Reply to this message with your idiom, or press Guess.
route-command = Press Guess, or use /guess.
race-clock = Anyone can answer, and the first scores. ⏱ { $count } s
dead-end = 🧱 Nothing can follow { $word }! { $name } gets { $bonus } more points, and here is a new idiom.
too-slow = ⌛ { $name } ran out of time, and is out.
stuck = 🤖 { $name } knows no idiom that follows.
record = 🏆 Longest chain here: { $count }

## The ending

timed-out = ⌛ Nobody answered in time.
stopped = Game stopped.
full = The chain is as long as it can be!
could-follow = { $word } could have followed { $last }.
place =
    { $count ->
        [one] #{ $place } { $name } · 1 point
       *[other] #{ $place } { $name } · { $count } points
    }
won = 🎉 { $name } wins!
tied = 🎉 { $count } players share first place!
length = A chain of { $count }
new-record = 🏆 A chain of { $count }: a new record!
opener = Opener
bonus = Dead end +{ $bonus }

## Settings

option-match = Match
option-match-syllable = Same syllable
option-match-tone = Same tone too
option-match-character = Same character
option-strength = Computer
option-strength-easy = Easy
option-strength-normal = Normal
option-strength-hard = Hard
option-target = Points to win a race
option-target-5 = 5
option-target-10 = 10
option-target-20 = 20
option-target-30 = 30
option-time = Time to answer
option-time-30s = 30 seconds
option-time-1m = 1 minute
option-time-2m = 2 minutes
option-time-5m = 5 minutes

## Refusals

no-such-mode = After /chain, write race, turns, easy, normal or hard.
no-openers = The dictionary has too few common idioms to start a chain.
answer-not-chinese = Write an idiom of four Chinese characters, such as 一心一意.
answer-length = An idiom has four characters, and that has { $count }.
answer-unknown = { $word } is not in my dictionary. Try another.
answer-used = { $word } is already in this chain. Try another.
answer-late = { $word } came too late, because the chain has moved on. You lose nothing.
answer-no-match = { $word } starts with { $found }, and the chain needs { $wanted }.
hint-shown = The hint for this idiom is already on the board.
hints-spent = You have used your { $count } hints.
no-hint = The dictionary has changed, and now no idiom follows this one.
