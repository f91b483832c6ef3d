title = Idiom Wordle
rules =
    Find a four-character Chinese idiom in ten guesses, shared by the whole chat.
    Each character, initial, final and tone is marked on its own: in place, elsewhere in the idiom, or absent. A double underline marks a whole syllable.
    A hint puts every part found so far in its true place. Ask again, and it gives a syllable away.
    /handle endless goes on until an idiom is missed, and five in a row earn a certificate. /handle daily is one idiom a day for everyone.

cmd-handle = Guess a four-character Chinese idiom
cmd-handle-name = handle
cmd-handle-level = common, standard or hard
cmd-handle-endless = One idiom after another, until one is missed
cmd-handle-daily = Today's idiom, played in private
cmd-handle-strict = Accept only known idioms as guesses
cmd-guess = Guess the idiom
cmd-guess-name = guess
cmd-guess-idiom = Four Chinese characters
cmd-hint = Get a hint
cmd-hint-name = hint
cmd-stop = End the game

button-guess = Guess
button-hint = Hint
button-sheet = Sheet
button-board = ‹ Board
button-look-up = Look it up
prompt-guess = Four Chinese characters

## The caption

guesses-left =
    { $count ->
        [one] 1 guess left
       *[other] { $count } guesses left
    }
strict-note = Known idioms only
endless-note = Endless · idiom { $number }
daily-note = Daily { $date }
route-private = Send four characters, such as 一心一意.
route-chat = Anyone can play: say an idiom, or press Guess.
route-reply = Anyone can play: reply with an idiom, or press Guess.
route-command = Anyone can play: press Guess, or use /guess.
stop-asked = { $name } wants to stop. Another player can agree with /stop.
won =
    { $count ->
        [one] 🎉 { $name } got it on the first guess!
       *[other] 🎉 { $name } got it on guess { $count }!
    }
lost = Out of guesses. The idiom was:
timed-out = Time is up. The idiom was:
stopped = Game stopped. The idiom was:
meaning = { $meaning } (CC-CEDICT)
hints-taken = Hints taken: { $count }
run-goes-on = 🔥 { $count } in a row. On to the next!
run-over = The run ends with { $count } solved.
tries = Guesses

## The text board

text-opening = Find the four-character idiom. Each character, initial, final, tone and syllable is marked:
text-legend = 🟩 in place · 🟧 elsewhere · ⬜ absent
text-hint = 💡 Hint: { $row }
part-character = Char
part-initial = Init
part-final = Final
part-tone = Tone
part-syllable = Syl

## The picture

status-won = Solved in { $count }
status-over = Not solved
row-hint = Hint
row-answer = Answer
row-blank = Your go
player-number = Player { $number }
key-in-place = in place
key-elsewhere = elsewhere
key-absent = absent
key-syllable = whole syllable
key-no-initial = no initial
key-neutral-tone = neutral tone
key-untried = not tried
sheet-initials = Initials
sheet-finals = Finals
sheet-untried = Not tried:

## Keepsakes

grid-heading = Idiom Wordle { $date } { $score }
grid-streak = 🔥 Streak: { $count }
scholar = 汉林学士
certificate-heading = The title of Hanlin Scholar
certificate-feat = for { $count } idioms solved in a row
certificate-award = 🎓 { $count } in a row! The title 汉林学士 (Hanlin Scholar) goes to { $names }.

## Settings

option-level = Level
option-level-common = common
option-level-standard = standard
option-level-hard = hard
option-strict = Known idioms only
option-palette = Colours
option-palette-standard = teal, orange
option-palette-enhanced = colour-blind
option-notation = Notation
option-notation-digits = tone digits
option-notation-marks = tone marks
option-notation-zhuyin = zhuyin
option-hints = Hints
option-hints-generous = give syllables
option-hints-known = give nothing away
option-pause = Pause for each player
option-pause-10s = 10 s
option-pause-30s = 30 s
option-pause-1m = 1 min
option-pause-2m = 2 min
option-overhear = Guesses in plain chat
option-overhear-idioms = known idioms
option-overhear-any = any four characters
option-overhear-nothing = none

## Refusals and notices

guess-empty = Give four Chinese characters, as in /guess 一心一意.
guess-length = A guess has four characters, and that has { $count }. No turn used.
guess-not-chinese = Write a guess in Chinese characters only, such as 一心一意. No turn used.
guess-no-reading = I don't know how { $character } is read. No turn used.
guess-unknown = { $word } is not an idiom that I know, and this game is strict. No turn used.
guess-repeated = That was already guessed, in row { $row }. No turn used.
guess-is-stop = That is not a guess. To end the game, use /stop.
guess-late = That was the last idiom, and a new one has begun. No turn used.
guess-too-soon = Give the others a turn: you can guess again in { $seconds } s. No turn used.
hint-nothing-new = Nothing new to show: here, hints only arrange what guesses have found.
no-such-level = After /handle, write common, standard or hard, and any of strict, endless and daily.
daily-is-fixed = The daily is one idiom, the same for everyone. Use /handle daily on its own.
hint-too-soon = Make a guess first: hints build on your guesses.
hint-needs-guess = Make another guess to earn another hint.
hint-spent = No more to give away: the rest is up to you.
stop-not-playing = Only the starter, a chat admin, or two players who have guessed can stop this game.
stop-noted = Noted. The game stops when another player agrees with /stop.
stop-needs-another = You have already asked. Another player must agree with /stop.
no-answers = There are no idioms to choose from.

## The dictionary

meaning-plain = { $meaning }
