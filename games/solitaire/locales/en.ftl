title = Solitaire
rules =
    Bring all 52 cards home to piles 0-3, each suit from ace up to king.
    Columns 5-11 build down by one: in any suit under relaxed rules, in alternating colours under classic. An empty column takes a king.
    Flip turns a stock card onto pile 4.
    /move 7h finds ♥7 a place. /move 5 8 plays from pile 5 to pile 8. /move 6 2 9 takes card 2 of pile 6, counting from 0 at the exposed end, with the cards on top of it.
    Every deal can be won, and every legal move is a button. Next flips on to a card that can be played, Undo takes a step back, and Hint marks the way to a win.
    /solitaire classic, /solitaire draw3, /solitaire daily and /solitaire 12345 choose the game.
cmd-solitaire = Deal a game of solitaire, or show yours again
cmd-solitaire-name = solitaire
cmd-solitaire-deal = relaxed or classic; draw1 or draw3; a deal's number
cmd-solitaire-deal-name = deal
cmd-solitaire-deal-relaxed-draw1 = Relaxed, draw one
cmd-solitaire-deal-relaxed-draw3 = Relaxed, draw three
cmd-solitaire-deal-classic-draw1 = Classic, draw one
cmd-solitaire-deal-classic-draw3 = Classic, draw three
cmd-solitaire-deal-daily = Today's deal
cmd-solitaire-daily = Today's deal, the same for everyone
cmd-solitaire-daily-name = daily
cmd-hint = Get a hint
cmd-hint-name = hint
tries = Moves
option-rules = Rules
option-rules-about = Relaxed columns take any suit. Classic columns alternate colours.
option-draw = Draw
option-draw-about = How many cards one flip turns over.
option-draw-1 = One card
option-draw-3 = Three cards
cmd-move = Move cards in solitaire
cmd-move-name = move
cmd-move-cards = A card (7h), two piles (5 8), or FROM N TO (4 0 10)
cmd-move-cards-name = cards
cmd-flip = Turn over the next stock card in solitaire
cmd-flip-name = flip
cmd-next = Flip to the next card that can be played in solitaire
cmd-next-name = next
cmd-undo = Take back your last step in solitaire
cmd-undo-name = undo
cmd-finish = Play out a game of solitaire that is certain to be won
cmd-finish-name = finish
cmd-restart = Give up your solitaire game and deal a new one
cmd-restart-name = restart
cmd-restart-yes = Do it without asking
cmd-restart-yes-name = yes
cmd-replay = Go back to the start of your solitaire deal
cmd-replay-name = replay
cmd-replay-yes = Do it without asking
cmd-replay-yes-name = yes

## The board

heading = { $name }'s solitaire
deal = Deal { $number }
daily = Daily { $date } (yesterday's was deal { $number })
reveal = play it again with /solitaire{ $words }
share-heading = { title } { $date } · { $actions }
draw-three = Draw 3
actions =
    { $actions ->
        [one] 1 action
       *[other] { $actions } actions
    }
how-to-move = Tap a move below, or Next for a card that can be played.
how-to-rank = Fewest actions ranks first, undone ones included. Hint or Replay leaves the ranking.
hint-line = Follow the marked button to a win. Presses left: { $count }
hint-line-ranked =
    { $left ->
        [0] Follow 👉 to a win, but then it will not rank.
       *[other] Follow 👉 to a win. It still ranks if you follow at most { $left } more.
    } Presses left: { $count }
hint-unknown = The search ran out before it found a win. There may still be one: play on, or Undo.
lost = This game can no longer be won from here. Undo goes back.
lost-deal = This game cannot be won. Restart deals one that can.
unranked = This win counts in /stats, but on no leaderboard.
result-hinted = { $moves } in { $time }, with hints
option-rules-relaxed = Relaxed
option-rules-classic = Classic
moves =
    { $moves ->
        [one] 1 move
       *[other] { $moves } moves
    }
status = { $rules } · { $moves }
counts = Stock { $stock } · { $status }
moved = Moved { $card } from { $from } to { $to }.
you-win = You win!
won = 🎉 You win! { $result }
result = { $moves } in { $time }
ended = Game ended · { $status }
minutes = { $large } min { $small } s
hours = { $large } h { $small } min
days = { $large } d { $small } h

## Buttons and questions

flip = Flip
next = Next
undo = Undo
hint = Hint
finish = Finish
replay = Replay
more = More ›
page = Page { $page } of { $pages }
restarted = New deal
replayed = Back at the start
ask-replay = Go back to the start of this deal? Press below, or send /replay yes.
ask-replay-daily = Go back to the start of this deal? Only a first attempt ranks. Press below, or send /replay yes.
confirm-replay = Replay this deal
restart = Restart
keep-playing = Keep playing
ask-restart = Give up this game and deal a new one? It counts as a loss. Press below, or send /restart yes.
confirm-restart = Restart with a new deal
ask-stop = End this game? It counts as a loss. Press below, or send /stop yes.
confirm-stop = End the game
ask-place = Where should { $card } go?
home = home
gap = empty

## Refusals

usage = /move 7h finds ♥7 a place. /move 5 8 plays from pile 5 to pile 8. /move FROM N TO takes card N, counting from 0 at the exposed end: /move 4 0 10.
not-a-card = “{ $word }” is not a card. Give a rank and a suit, like 7h, Qs or ♦10.
not-a-pile = There is no pile “{ $word }”. Piles are numbered 0 to 11.
not-a-depth = There is no card “{ $word }” in a pile. N counts up from 0 at the exposed end.
same-pile = That is the same pile. Choose another one to move to.
onto-waste = Only Flip puts cards on pile 4.
empty-pile = Pile { $pile } is empty.
top-only = Only the top card of pile { $pile } can move, so N must be 0.
face-down = That card of pile { $pile } is face down.
past-the-end =
    Pile { $pile } has only { $cards ->
        [one] one card
       *[other] { $cards } cards
    }, and N counts from 0.
out-of-reach = { $card } is face down or covered.
wrong-suit = { $card } goes home to pile { $pile }.
not-next = { $card } cannot go home yet: { $next } is next.
run-home = Cards go home one at a time. Move the cards on { $card } first.
not-king = An empty column needs a { $rank }, not { $card }.
king-on-card = { $card } needs an empty column.
wrong-rank =
    { $card } needs { $rank ->
        [8] an
        [11] an
       *[other] a
    } { $rank }.
wrong-color = { $card } needs the other colour: { $one } or { $other }.
none-fits = No face-up card of pile { $from } fits on pile { $to }.
no-place = { $card } has nowhere to go yet.
nothing-to-flip = There are no cards left to flip.
nothing-next = No other card in the stock can be played now.
not-certain = The rest is not certain yet.
nothing-to-undo = There is nothing to undo.
bad-deal = A deal's number is a whole number from 0 to { $most }.
bad-wish = After /solitaire, write daily, or one each of: relaxed or classic; draw1 or draw3; a deal's number.
daily-is-fixed = The daily deal is the same for everyone. Use /solitaire daily on its own.
