title = Idiom Wordle
rules =
    Find a four-character Chinese idiom in ten guesses, shared by the whole chat.
    Each character, initial, final and tone is marked on its own: in place, elsewhere in the idiom, or absent. A double underline marks a whole syllable.
    A hint puts every part found so far in its true place. Ask again, and it gives a syllable away.

cmd-handle = Guess a four-character Chinese idiom
cmd-handle-strict = Accept only known idioms as guesses
cmd-guess = Guess the idiom
cmd-guess-idiom = Four Chinese characters
cmd-hint = Get a hint
cmd-stop = End the game

button-guess = Guess
button-hint = Hint
button-look-up = Look it up
prompt-guess = Four Chinese characters

## The caption

guesses-left =
    { $count ->
        [one] 1 guess left
       *[other] { $count } guesses left
    }
strict-note = Known idioms only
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

## Refusals and notices

guess-empty = Give four Chinese characters, as in /guess 一心一意.
guess-length = A guess has four characters, and that has { $count }. No turn used.
guess-not-chinese = Write a guess in Chinese characters only, such as 一心一意. No turn used.
guess-no-reading = I don't know how { $character } is read. No turn used.
guess-unknown = { $word } is not an idiom that I know, and this game is strict. No turn used.
guess-repeated = That was already guessed, in row { $row }. No turn used.
guess-is-stop = That is not a guess. To end the game, use /stop.
hint-too-soon = Make a guess first: hints build on your guesses.
hint-needs-guess = Make another guess to earn another hint.
hint-spent = No more to give away: the rest is up to you.
stop-not-playing = Only the starter, a chat admin, or two players who have guessed can stop this game.
stop-noted = Noted. The game stops when another player agrees with /stop.
stop-needs-another = You have already asked. Another player must agree with /stop.
no-answers = There are no idioms to choose from.

## The dictionary

meaning-plain = { $meaning }
