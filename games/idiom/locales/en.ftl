title = Idiom Wordle
rules =
    Find a four-character Chinese idiom in ten guesses, shared by the whole chat.
    Each character, initial, final and tone is marked on its own: in place, elsewhere in the idiom, or absent. A double underline marks a whole syllable.
    A hint puts every part found so far in its true place. Ask again, and it gives a syllable away.
    /handle endless goes on until an idiom is missed, and five in a row earn a certificate. /handle daily is one idiom a day for everyone.

cmd-handle = Guess a four-character Chinese idiom
cmd-handle-name = handle
cmd-handle-level = How rare the idiom may be: beginner, common, standard or hard
cmd-handle-level-name = level
cmd-handle-level-beginner = Beginner
cmd-handle-level-common = Common
cmd-handle-level-standard = Standard
cmd-handle-level-hard = Hard
cmd-handle-endless = One idiom after another, until one is missed
cmd-handle-endless-name = endless
cmd-handle-daily = Today's idiom, played in private
cmd-handle-daily-name = daily
cmd-handle-strict = Accept only known idioms as guesses
cmd-handle-strict-name = strict
cmd-guess = Guess the idiom
cmd-guess-name = guess
cmd-guess-idiom = Four characters, or pinyin
cmd-guess-idiom-name = idiom
cmd-hint = Get a hint
cmd-hint-name = hint
cmd-stop = End the game

button-guess = Guess
button-hint = Hint
button-sheet = Sheet
button-board = ‹ Board
button-look-up = Look it up
button-review = Review
button-how = How to play
prompt-guess = Four characters, or pinyin

## The caption

guesses-left =
    { $count ->
        [one] 1 guess left
       *[other] { $count } guesses left
    }
strict-note = Known idioms only
endless-note = Endless · idiom { $number }
daily-note = Daily { $date }
level-note-beginner = Beginner
level-note-common = Common
level-note-standard = Standard
level-note-hard = Hard
route-private = Send four characters, such as 一心一意, or an idiom's pinyin.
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
helped = 🤝 Helped by { $names }
top-helped = Assists
top-run = Best run
top-titles = Titles
stopped = Game stopped. The idiom was:
meaning = { $meaning } (CC-CEDICT)
hints-taken = 💡 Hints taken: { $count }
hints-taken-by = 💡 Hints taken: { $count } ({ $names })
hint-meaning = Meaning: { $meaning }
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
status-strict = Strict
row-hint = Hint
row-answer = Answer
row-blank = Your go
key-in-place = in place
key-elsewhere = elsewhere
key-absent = absent
key-syllable = whole syllable
key-no-initial = no initial
key-neutral-tone = neutral tone
key-unwritten = unwritten
key-untried = not tried
sheet-initials = Initials
sheet-finals = Finals
sheet-untried = Not tried:

## The review

review-notes = { $idiom } · one of { $count } answers
review-column = Answers still possible
review-key = ★ narrowed them most · hints are not counted
review-found = Found it
review-one-left = Only the answer is left
review-others = Also { $words }
review-line = { $number }. { $word } · { $name } · { $before } → { $after }
review-best = ★ { $name } narrowed the answers most: guess { $number } took them from { $before } to { $after }.
review-settled = Only one was left after guess { $number }.
review-picked =
    { $before ->
        [1] There was only one possible answer.
       *[other] Guess { $number } picked the answer out of { $before }.
    }
review-open = { $count } answers were still possible at the end.
review-gone = The run has moved on. Only the last idiom that was solved can be reviewed.

## How to play

how-parts =
    Guess any four-character idiom. The colours show how close you are.
    Each character is read as one syllable, which has three parts. The initial is its opening consonant, the final is the rest, and the tone is its pitch. In 足, the initial is { $initial }, the final is { $final } and the tone is the second. After j, q, x and y, pinyin's u is really ü, and is compared as that.
    With no Chinese keyboard, type an idiom's pinyin, such as yi xin yi yi.
how-answer = If the answer is { $idiom }, { $reading }
how-guess = A guess
how-absent =
    No colour: not in the answer.
    Nor are its initial, final and tone.
how-elsewhere =
    足 is in the answer, but elsewhere.
    So are { $initial }, the tone and the whole syllable.
    The final { $final } is in the right place.
how-tone = Only the tone is in the right place.
how-in-place =
    In a later guess: a filled tile.
    The right character, in the right place.
how-text =
    The guess 举足轻重 gets Char⬜🟧⬜⬜ Init⬜🟧⬜⬜ Final⬜🟩⬜⬜ Tone⬜🟧🟩🟩.
    🟩 is in the right place, 🟧 is elsewhere in the answer, and ⬜ is absent. So 足 and its initial belong elsewhere, and the second final is right.

## Keepsakes

grid-heading = Idiom Wordle { $date } { $score }
grid-streak = 🔥 Streak: { $count }
reveal = { $idiom } { $reading }
scholar = 汉林学士
certificate-heading = The title of Hanlin Scholar
certificate-feat = for { $count } idioms solved in a row
certificate-award = 🎓 { $count } in a row! The title 汉林学士 (Hanlin Scholar) goes to { $names }. It puns on 翰林学士, an imperial scholar, with 汉 for Chinese characters.

## Settings

option-level = Level
option-level-about = Answers come from 300 schoolbook idioms, the 1,500 most common, the 3,000 most common, or the 2,000 after those.
option-level-beginner = beginner
option-level-common = common
option-level-standard = standard
option-level-hard = hard
option-strict = Strict mode
option-strict-about = While this is on, only known idioms are accepted as guesses.
option-palette = Colours
option-palette-about = The colour-blind palette is navy and gold. It applies at once.
option-palette-standard = teal, orange
option-palette-enhanced = colour-blind
option-notation = Notation
option-notation-about = Readings are written as chu1, chū, ㄔㄨ, or in shuangpin as iu1. It applies at once.
option-notation-digits = tone digits
option-notation-marks = tone marks
option-notation-zhuyin = zhuyin
option-notation-xiaohe = Xiaohe shuangpin
option-notation-sogou = Sogou shuangpin
option-hints = Hints
option-hints-about = A hint puts the parts that guesses have found in their places. A generous one can also give a syllable away.
option-hints-generous = generous
option-hints-known = known parts
option-overhear = Plain chat
option-overhear-about = Which ordinary messages in a group are guesses: known idioms, any four characters, or none.
option-overhear-idioms = known idioms
option-overhear-any = any four
option-overhear-nothing = none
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
option-timeout-about = A game ends after this long without a guess or a hint.
option-timeout-default = default
option-timeout-2m = 2 min
option-timeout-5m = 5 min
option-timeout-10m = 10 min
option-timeout-30m = 30 min
option-timeout-1h = 1 h
option-timeout-6h = 6 h
option-timeout-1d = 1 day

## Refusals and notices

guess-empty = Give four Chinese characters, as in /guess 一心一意.
guess-length = A guess has four characters, and that has { $count }. No turn used.
guess-not-chinese = Write a guess in Chinese characters only, such as 一心一意, or as an idiom's pinyin. No idiom that I know is spelt so. No turn used.
guess-pinyin =
    { $count ->
        [one] Press the idiom to guess it. No turn used yet.
       *[other] Press the idiom that you mean. No turn used yet.
    }
guess-choice = { $simplified }
guess-no-reading = I don't know how { $character } is read. No turn used.
guess-unknown = { $word } is not an idiom that I know, and this game is strict. No turn used.
guess-repeated = That was already guessed, in row { $row }. No turn used.
guess-is-stop = That is not a guess. To end the game, use /stop.
guess-is-hint = That is not a guess. For a hint, press Hint or use /hint.
guess-late = That was the last idiom, and a new one has begun. No turn used.
guess-too-soon = Give the others a turn: you can guess again in { $seconds } s. No turn used.
guess-crossed = The last idiom was just solved. If you meant that for the new one, send it again. No turn used.
guess-in-gap = This chat leaves a gap between guesses. Try again in { $seconds } s. No turn used.
tip-everyday = { $word } is also everyday speech, so I took it as chat. To guess such a phrase, send /guess { $word }
tip-reply = A reply is a guess only if it is an idiom that I know. To try any four characters, press Guess or send /guess { $word }
hint-just-given = A hint has just been given. For another, press again in { $seconds } s.
hint-nothing-new = Nothing new to show: here, hints only arrange what guesses have found.
no-such-level = After /handle, write beginner, common, standard or hard, and any of strict, endless and daily.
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
