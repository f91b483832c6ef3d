title = 接龍
rules =
    把 52 張牌按花色從 A 到 K 收進 0-3 號牌堆。
    5-11 號欄從大到小依次接牌：寬鬆規則不限花色，經典規則須紅黑相間。空欄可以放 K。
    按「翻牌」把一張庫存牌翻到 4 號牌堆。
    /move 7h 為 ♥7 找位置；/move 5 8 從 5 號移到 8 號；/move 6 2 9 移動 6 號的第 2 張（最外面一張是第 0 張）和壓在它上面的牌。
cmd-solitaire = 開一局接龍，或重新顯示你的牌局
cmd-move = 在接龍中移動紙牌
cmd-move-cards = 一張牌（7h）、兩個牌堆（5 8），或「起點 N 終點」（4 0 10）

## The board

heading = { $name } 的接龍
relaxed = 寬鬆
classic = 經典
moves = { $moves } 步
status = { $rules } · { $moves }
counts = 庫存 { $stock } 張 · { $status }
how-to-move = 按牌移動：/move 7h，按牌堆移動：/move 5 8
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
restart = 重玩
new-game = 再來一局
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
