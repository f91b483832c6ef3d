title = 接龍
rules =
    把 52 張牌按花色從 A 到 K 收進 0-3 號牌堆。
    5-11 號欄從大到小依次接牌：寬鬆規則不限花色，經典規則須紅黑相間。空欄可以放 K。
    按「翻牌」把一張庫存牌翻到 4 號牌堆。
    /move 7h 為 ♥7 找位置；/move 5 8 從 5 號移到 8 號；/move 6 2 9 移動 6 號的第 2 張（最外面一張是第 0 張）和壓在它上面的牌。
    每一局都有解，每種走法都有按鈕。「下一張」直接翻到能出的牌，「復原」退回一步，「提示」標出通往勝利的按鈕。
    /solitaire 後面可以寫：經典、翻三張、每日，或牌局編號。
cmd-solitaire = 開一局接龍，或重新顯示你的牌局
cmd-solitaire-name = 接龍
cmd-solitaire-deal = 寬鬆或經典；翻一張或翻三張；牌局編號
cmd-solitaire-daily = 今天的牌局，人人相同
cmd-hint = 取得提示
cmd-hint-name = 提示
tries = 步數
option-rules = 規則
option-draw = 每次翻牌
option-draw-1 = 一張
option-draw-3 = 三張
cmd-move = 在接龍中移動紙牌
cmd-move-cards = 一張牌（7h）、兩個牌堆（5 8），或「起點 N 終點」（4 0 10）

## The board

heading = { $name } 的接龍
deal = 第 { $number } 局
daily = 每日牌局 { $date }（昨天是第 { $number } 局）
draw-three = 翻三張
actions = { $actions } 次操作
how-to-move = 按下面的走法，或按「下一張」翻到能出的牌。
how-to-rank = 操作越少排名越高，復原的也算。用了「提示」或「重來本局」就不參與排名。
hint-line = 一直按有標記的按鈕就能贏，還需 { $count } 次。
hint-unknown = 搜尋到了上限，還沒找到解法，但不一定無解。可以繼續走，或者復原。
lost = 這樣走已經無法獲勝了，可以復原。
lost-deal = 這一局無法獲勝。按「重玩」換一局有解的。
unranked = 這一勝計入 /stats，但不上排行榜。
result-hinted = 共 { $moves }，用時 { $time }，用了提示
option-rules-relaxed = 寬鬆
option-rules-classic = 經典
moves = { $moves } 步
status = { $rules } · { $moves }
counts = 庫存 { $stock } 張 · { $status }
moved = 已把 { $card } 從 { $from } 號移到 { $to } 號。
you-win = 你贏了
won = 🎉 你贏了！{ $result }
result = 共 { $moves }，用時 { $time }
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
ask-replay = 回到這一局的開頭嗎？
ask-replay-daily = 回到這一局的開頭嗎？只有第一次嘗試參與排名。
confirm-replay = 確定重來
restart = 重玩
keep-playing = 繼續玩
ask-restart = 放棄這一局，重新發牌嗎？
confirm-restart = 確定重玩
ask-stop = 結束這一局嗎？結束後無法繼續。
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
nothing-next = 庫存裡沒有別的牌能出了。
not-certain = 還不能自動完成。
nothing-to-undo = 沒有可以復原的操作。
bad-deal = 牌局編號是 0 到 { $most } 之間的整數。
bad-wish = /solitaire 後面可以寫「每日」，或各選一項：寬鬆或經典；翻一張或翻三張；牌局編號。
daily-is-fixed = 每日牌局人人相同，請單獨使用 /solitaire daily。
