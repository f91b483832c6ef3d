title = Five letters
rules =
    Find a five-letter English word in six guesses, shared by the whole chat.
    Each letter is marked: 🟩 in place, 🟧 elsewhere in the word, or ⬜ absent. An unknown word costs no turn.
    In /word hard, each guess must use every letter found so far. /word daily is one word a day for everyone.
tries = Guesses

cmd-word = Guess a five-letter English word
cmd-word-name = word
cmd-word-hard = Each guess must use every letter found so far
cmd-word-hard-name = hard
cmd-word-daily = Today's word, played in private
cmd-word-daily-name = daily
cmd-guess = Guess the word
cmd-guess-name = guess
cmd-guess-word = A five-letter word
cmd-guess-word-name = word

button-guess = Guess
button-look-up = Look it up
prompt-guess = A five-letter word

## The caption

guesses-left =
    { $count ->
        [one] 1 guess left
       *[other] { $count } guesses left
    }
daily-note = Daily { $date }
hard-note = Hard: use every letter found
route-private = Send a five-letter word.
route-chat = Anyone can play: say a five-letter word, or press Guess.
route-reply = Anyone can play: reply with a five-letter word, or press Guess.
route-command = Anyone can play: press Guess, or use /guess with a five-letter word.
stop-asked = { $name } wants to stop. Another player can agree with /stop.
won =
    { $count ->
        [1] 🎉 { $name } got it on the first guess!
        [6] 🎉 { $name } got it on the very last guess!
       *[other] 🎉 { $name } got it on guess { $count }!
    }
lost = Out of guesses.
timed-out = Time is up.
helped = 🤝 Helped by { $names }
top-helped = Assists
stopped = Game stopped.
answer = The word was { $word }
meaning = { $meaning } (WordNet)
grid-heading = Five letters { $date } { $score }
grid-streak = 🔥 Streak: { $count }
reveal = { $word }

## The text board

text-opening = Find the five-letter word. Each letter of a guess is marked:
text-legend = 🟩 in place · 🟧 elsewhere · ⬜ absent
text-absent = Absent: { $letters }
text-untried = Not tried: { $letters }

## The picture

status-hard = Hard · { guesses-left }
row-next = ← anyone's go
key-in-place = in place
key-elsewhere = elsewhere
key-absent = absent

## Settings

option-palette = Colours
option-palette-about = The colour-blind palette is navy and gold. It applies at once.
option-palette-standard = teal, orange
option-palette-enhanced = colour-blind
option-overhear = Plain chat
option-overhear-about = While this is on, a group message that is just one five-letter word is a guess, even “hello”.
option-pause = Player pause
option-pause-about = How long each player must wait after their own guess.
option-pause-10s = 10 s
option-pause-30s = 30 s
option-pause-1m = 1 min
option-pause-2m = 2 min
option-gap = Chat gap
option-gap-about = How long everyone must wait after anyone's guess, so that there is time to read the board.
option-gap-3s = 3 s
option-gap-5s = 5 s
option-gap-10s = 10 s
option-gap-30s = 30 s
option-timeout = Timeout
option-timeout-about = A game ends after this long without a guess.
option-timeout-2m = 2 min
option-timeout-5m = 5 min
option-timeout-10m = 10 min
option-timeout-30m = 30 min
option-timeout-1h = 1 h
option-timeout-6h = 6 h
option-timeout-1d = 1 day

## Refusals and notices

guess-empty = Give a five-letter word, as in /guess crane.
guess-length = A guess has five letters, and that has { $count }. No turn used.
guess-not-letters = Write one word in the letters A to Z, such as CRANE. No turn used.
guess-unknown = { $word } is not a word that I know. No turn used.
guess-repeated = { $word } was already guessed, in row { $row }. No turn used.
guess-too-soon = Give the others a turn: you can guess again in { $seconds } s. No turn used.
guess-in-gap = This chat leaves a gap between guesses. Try again in { $seconds } s. No turn used.
hard-place = In hard mode, letter { $place } must be { $letter }. No turn used.
hard-letter =
    { $count ->
        [1] In hard mode, the guess must contain { $letter }. No turn used.
       *[other] In hard mode, the guess must contain { $letter } { $count } times. No turn used.
    }
tip-chat = I took that as chat. To guess it, send /guess { $word } or reply to the board. An admin can make plain words count with /settings word overhear on
stop-not-playing = Only the starter, a chat admin, or two players who have guessed can stop this game.
stop-noted = Noted. The game stops when another player agrees with /stop.
stop-needs-another = You have already asked. Another player must agree with /stop.
