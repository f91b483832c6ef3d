//! Direct access to a bot's store, on SQLite or PostgreSQL.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row, any::AnyRow};

use crate::bot::Bot;

pub struct Database(AnyConnection);

impl Database {
    pub async fn at(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        Self(AnyConnection::connect(url).await.unwrap())
    }

    /// Opens a bot's SQLite file for reading only, so that the next process finds the write-ahead log
    /// unchanged.
    pub async fn of(bot: &Bot) -> Self {
        Self::at(&format!("sqlite://{}?mode=ro", bot.folder().join("teahouse.db").display())).await
    }

    /// Runs statements that return no rows.
    pub async fn run(&mut self, script: &str) {
        sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut self.0).await.unwrap();
    }

    /// Keeps the bot from storing any event, until this connection is closed.
    pub async fn lock(self) -> Self {
        self.lock_table("events").await
    }

    /// The same for writes to another table. On SQLite, it keeps out all writes.
    pub async fn lock_table(mut self, table: &str) -> Self {
        let (is_sqlite, lock) =
            (self.0.backend_name() == "SQLite", format!("BEGIN; LOCK TABLE {table} IN SHARE MODE"));
        self.run(if is_sqlite { "BEGIN IMMEDIATE" } else { &lock }).await;
        self
    }

    pub async fn rows(&mut self, query: &str) -> Vec<AnyRow> {
        sqlx::query(AssertSqlSafe(query)).fetch_all(&mut self.0).await.unwrap()
    }

    /// Counts the rows of a table. A `WHERE` clause may follow the table's name.
    pub async fn count(&mut self, rows: &str) -> i64 {
        self.rows(&format!("SELECT COUNT(*) FROM {rows}")).await[0].get(0)
    }

    /// The rows of every table, as text.
    pub async fn dump(&mut self) -> String {
        let mut text = String::new();
        for table in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'").await {
            for row in self.rows(&format!("SELECT * FROM {}", table.get::<String, _>(0))).await {
                text.extend(
                    (0..row.len())
                        .filter_map(|place| row.try_get::<String, _>(place).ok())
                        .map(|it| it + " "),
                );
            }
        }
        text
    }

    /// Waits until [`count`](Self::count) finds no rows.
    pub async fn wait_until_no_rows(&mut self, rows: &str) {
        let wait = async {
            while self.count(rows).await > 0 {
                tokio::time::sleep(super::timing::POLL_INTERVAL).await;
            }
        };
        assert!(
            tokio::time::timeout(super::timing::WAIT_LIMIT, wait).await.is_ok(),
            "there are still {rows}"
        );
    }

    /// Waits until no board, post or deletion is waiting to be sent.
    pub async fn delivered(&mut self) {
        for owed in ["boards WHERE shown < wanted", "posts", "removals"] {
            self.wait_until_no_rows(owed).await;
        }
    }

    pub async fn close(self) {
        self.0.close().await.unwrap();
    }
}
