# Example alerts for Prometheus. List this file under rule_files, and scrape the bot in a job named teahouse.
# Change the limits to suit your bot.
groups:
  - name: teahouse
    rules:
      - alert: TeahouseDown
        expr: up{job="teahouse"} == 0 or absent(up{job="teahouse"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The bot does not answer on its HTTP port.

      - alert: TeahousePlatformOffline
        expr: max by (job, platform) (teahouse_online) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "No node is connected to {{ $labels.platform }}. Run teahouse check --online."

      - alert: TeahouseStoreFailing
        expr: teahouse_store_up == 0 or increase(teahouse_errors_total{source="store"}[2m]) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The database is down, locked or out of space. The log has the cause.

      - alert: TeahouseNothingDelivered
        expr: >
          sum by (job, platform) (increase(teahouse_events_total[15m])) > 20
          and time() - max by (job, platform) (teahouse_last_delivery_timestamp_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Events come from {{ $labels.platform }}, but no message has reached it for 15 minutes."

      - alert: TeahouseBoardsBehind
        expr: min_over_time(teahouse_owed_boards[15m]) > 20
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than 20 boards have been behind their games for 15 minutes.

      - alert: TeahouseGameErrors
        expr: increase(teahouse_errors_total{source="game"}[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: A game or a plug-in has failed. The log has the cause.

      - alert: TeahouseSlow
        expr: histogram_quantile(0.95, sum by (job, le) (rate(teahouse_event_seconds_bucket[10m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One event in twenty takes more than a second to store.

      - alert: TeahouseStoreLarge
        expr: teahouse_store_size_bytes > 5 * 1024 ^ 3
        labels: { severity: warning }
        annotations:
          summary: The database is over 5 GiB. Check the free space, or lower storage.keep_finished.
