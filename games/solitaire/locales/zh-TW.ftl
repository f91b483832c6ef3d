title = 紙牌接龍
rules =
    把 52 張牌依花色從 A 到 K 收進 0-3 號牌堆。
    5-11 號這七欄由大到小依序接牌：寬鬆規則不限花色，經典規則須紅黑相間。空欄可以放 K。
    按「翻牌」，從牌庫翻一張牌到 4 號牌堆。
    /move 7h 為 ♥7 找位置；/move 5 8 從 5 號移到 8 號；/move 6 2 9 移動 6 號的第 2 張（最外面一張是第 0 張）和壓在它上面的牌。
    每一局都有解，每種走法都有按鈕。「下一張」直接翻到能出的牌，「復原」退回一步，「提示」標出能贏的走法。
    /solitaire 後面可以寫：經典、翻三張、每日，或牌局編號。
cmd-solitaire = 開一局紙牌接龍，或重新顯示你的牌局
cmd-solitaire-name = 紙牌接龍
cmd-solitaire-deal = 寬鬆或經典；翻一張或翻三張；牌局編號
cmd-solitaire-deal-name = 牌局
cmd-solitaire-deal-relaxed-draw1 = 寬鬆，翻一張
cmd-solitaire-deal-relaxed-draw3 = 寬鬆，翻三張
cmd-solitaire-deal-classic-draw1 = 經典，翻一張
cmd-solitaire-deal-classic-draw3 = 經典，翻三張
cmd-solitaire-deal-daily = 每日一題
cmd-solitaire-daily = 每日一題，所有人玩同一副牌
cmd-solitaire-daily-name = 每日
cmd-hint = 取得提示
cmd-hint-name = 提示
tries = 步數
option-rules = 規則
option-rules-about = 寬鬆規則接牌不限花色，經典規則須紅黑相間。
option-draw = 每次翻牌
option-draw-about = 按一次「翻牌」翻出幾張。
option-draw-1 = 一張
option-draw-3 = 三張
cmd-move = 紙牌接龍：移動牌
cmd-move-name = 移動
cmd-move-cards = 一張牌（7h）、兩個牌堆（5 8），或「起點 N 終點」（4 0 10）
cmd-move-cards-name = 牌
cmd-flip = 紙牌接龍：從牌庫翻牌
cmd-flip-name = 翻牌
cmd-next = 紙牌接龍：翻到下一張能出的牌
cmd-next-name = 下一張
cmd-undo = 紙牌接龍：退回一步
cmd-undo-name = 復原
cmd-finish = 紙牌接龍：穩贏時自動收完剩下的牌
cmd-finish-name = 自動完成
cmd-restart = 紙牌接龍：放棄這一局，重新發牌
cmd-restart-name = 換一局
cmd-restart-yes = 直接執行，不再詢問
cmd-restart-yes-name = 確定
cmd-replay = 紙牌接龍：同一副牌從頭再來
cmd-replay-name = 重來本局
cmd-replay-yes = 直接執行，不再詢問
cmd-replay-yes-name = 確定

## The board

heading = { $name } 的紙牌接龍
deal = 牌局編號 { $number }
daily = 每日一題 { $date }（昨天的牌局編號是 { $number }）
reveal = 傳送 /solitaire{ $words } 可以再玩這副牌
share-heading = { title } { $date } · { $actions }
draw-three = 翻三張
actions = { $actions } 次操作
how-to-move = 點選下面的走法，或按「下一張」翻到能出的牌。
how-to-rank = 操作越少排名越高，復原的也算。用了「提示」或「重來本局」就不列入排名。
hint-line = 一直按有標記的按鈕就能贏，還需 { $count } 次。
hint-line-ranked =
    跟著 👉 按就能贏，還需 { $count } 次。{ $left ->
        [0] 再跟著按就不列入排名了。
       *[other] 想列入排名，最多還能跟著按 { $left } 次。
    }
hint-unknown = 暫時沒算出解法，但不一定無解。可以繼續走，或者復原。
lost = 這樣走已經無法獲勝了，可以復原。
lost-deal = 這一局無法獲勝。按「換一局」可以換一副有解的牌。
unranked = 這次獲勝計入 /stats，但不上排行榜。
result-hinted = 共 { $moves }，耗時 { $time }，用了提示
option-rules-relaxed = 寬鬆
option-rules-classic = 經典
moves = { $moves } 步
status = { $rules } · { $moves }
counts = 牌庫 { $stock } 張 · { $status }
moved = 已把 { $card } 從 { $from } 號移到 { $to } 號。
you-win = 你贏了
won = 🎉 你贏了！{ $result }
result = 共 { $moves }，耗時 { $time }
ended = 牌局已結束 · { $status }
minutes = { $large } 分 { $small } 秒
hours = { $large } 小時 { $small } 分
days = { $large } 天 { $small } 小時

## Buttons and questions

flip = 翻牌
next = 下一張
undo = 復原
hint = 提示
finish = 自動完成
replay = 重來本局
more = 更多 ›
page = 第 { $page } 頁，共 { $pages } 頁
restarted = 已重新發牌
replayed = 已回到開頭
ask-replay = 要用同一副牌從頭再來嗎？按下面的按鈕，或傳送「/replay 確定」。
ask-replay-daily = 要用同一副牌從頭再來嗎？重來後不列入排名。按下面的按鈕，或傳送「/replay 確定」。
confirm-replay = 確定重來
restart = 換一局
keep-playing = 繼續玩
ask-restart = 要放棄這一局，重新發牌嗎？這一局會算輸。按下面的按鈕，或傳送「/restart 確定」。
confirm-restart = 確定換一局
ask-stop = 要結束這一局嗎？這一局會算輸。按下面的按鈕，或傳送「/stop 確定」。
confirm-stop = 結束牌局
ask-place = 把 { $card } 移到哪裡？
home = 收牌
gap = 空欄

## Refusals

usage = /move 7h 為 ♥7 找位置；/move 5 8 從 5 號牌堆移到 8 號；/move 起點 N 終點 移動第 N 張（最外面一張是第 0 張），如 /move 4 0 10。
not-a-card = 「{ $word }」不是一張牌。請寫出點數和花色，如 7h、黑桃Q 或 ♦10。
not-a-pile = 沒有「{ $word }」號牌堆，編號是 0 到 11。
not-a-depth = 牌堆裡沒有第「{ $word }」張。N 從最外面一張數起，從 0 開始。
same-pile = 起點和終點是同一個牌堆，請換一個。
onto-waste = 4 號牌堆只放翻出來的牌。
empty-pile = { $pile } 號牌堆是空的。
top-only = { $pile } 號牌堆只能移動最上面一張，N 必須是 0。
face-down = { $pile } 號牌堆的那張牌還沒翻開。
past-the-end = { $pile } 號牌堆只有 { $cards } 張牌，N 從 0 數起。
out-of-reach = { $card } 還沒翻開，或被壓住了。
wrong-suit = { $card } 要收進 { $pile } 號牌堆。
not-next = { $card } 還不能收，下一張是 { $next }。
run-home = 一次只能收一張，請先移開 { $card } 上面的牌。
not-king = 空欄要放 { $rank }，不能放 { $card }。
king-on-card = { $card } 只能放到空欄。
wrong-rank = { $card } 要接在 { $rank } 上。
wrong-color = { $card } 要接在另一種顏色上：{ $one } 或 { $other }。
none-fits = { $from } 號牌堆裡沒有能接到 { $to } 號的明牌。
no-place = { $card } 暫時無處可放。
nothing-to-flip = 沒有牌可以翻了。
nothing-next = 牌庫裡沒有別的牌能出了。
not-certain = 還不能自動完成。
nothing-to-undo = 沒有可以復原的操作。
bad-deal = 牌局編號是 0 到 { $most } 之間的整數。
bad-wish = /solitaire 後面可以寫「每日」，或各選一項：寬鬆或經典；翻一張或翻三張；牌局編號。
daily-is-fixed = 每日一題人人相同，請單獨傳送 /solitaire 每日。
