#include "sandpit/core/record/detail/database.hpp"

#include "sandpit/core/record/detail/unlocked_database.hpp"

namespace sandpit::record {
namespace {

void append_little_endian(std::string& out, std::uint64_t number, std::size_t bytes) {
  for (std::size_t i = 0; i < bytes; ++i) out += static_cast<char>(number >> 8 * i);
}

struct TransitionRow {
  std::int64_t time;
  std::int64_t session;
  std::int64_t uid;
  std::int64_t state;
  std::string extra;
};

/// Older versions of the library have `uid` for `node_uid`, and no `extra_data`.
std::string rows_query_for(sqlite3* connection) {
  const Names columns = Query(connection, "SELECT * FROM Transitions").columns();
  const auto has = [&columns](const char* name) { return std::ranges::find(columns, name) != columns.end(); };
  return cat("SELECT timestamp, session_id, ", has("uid") && !has("node_uid") ? "uid" : "node_uid",
             ", state, ", has("extra_data") ? "extra_data" : "''",
             " FROM Transitions WHERE timestamp > ? ORDER BY timestamp LIMIT ?");
}

class DatabaseFeed final : public Feed {
 public:
  DatabaseFeed(std::unique_ptr<UnlockedDatabase> database, std::int64_t session,
               std::shared_ptr<Extras> extras)
      : database_(std::move(database)), session_(session), extras_(std::move(extras)) {
    std::string xml;
    database_->read([&](sqlite3* connection) {
      Query definition(connection, "SELECT xml_tree, date FROM Definitions WHERE session_id = ?", {session});
      definition.next();
      xml = definition.text(0);
      date_ = definition.text(1);
      rows_query_ = rows_query_for(connection);
    });
    head_ = cat(btlog::mark, btlog::version);
    append_little_endian(head_, xml.size(), btlog::length_bytes);
    head_ += xml;
    append_little_endian(head_, 0, btlog::start_bytes);
    look_again();
  }

  /// It stops at what there was at the last look, or a busy robot would keep a command reading for ever.
  std::string pull() override {
    if (!head_.empty()) return std::exchange(head_, {});
    std::string records;
    while (records.empty() && has_more_) {
      const std::vector<TransitionRow> rows = next_rows();
      for (const TransitionRow& row : rows) add(row, records);
      has_more_ = !rows.empty() && latest_time_ < final_time_;
    }
    return records;
  }

  void look_again() override {
    database_->read([this](sqlite3* connection) {
      Query span(connection, "SELECT max(timestamp) FROM Transitions");
      span.next();
      final_time_ = span.integer(0);
    });
    has_more_ = true;
  }

  double share_pulled() const override {
    if (!first_time_) return 0;
    const auto since_first = [this](std::int64_t time) {
      return static_cast<double>(time) - static_cast<double>(*first_time_);
    };
    return since_first(latest_time_) / std::max({since_first(final_time_), since_first(latest_time_), 1.0});
  }

  bool has_restarted() const override {
    if (database_->is_supplanted()) return true;
    bool is_same_log = false;
    database_->read([&](sqlite3* connection) {
      Query definition(connection, "SELECT date FROM Definitions WHERE session_id = ?", {session_});
      const bool has_definition = definition.next() && definition.text(0) == date_;
      is_same_log =
          has_definition &&
          (!first_time_ ||
           Query(connection, "SELECT 1 FROM Transitions WHERE timestamp = ?", {*first_time_}).next());
    });
    return !is_same_log;
  }

 private:
  /// Of every session, so that no query is long: the shorter it is, the less likely a write is to spoil it.
  std::vector<TransitionRow> next_rows() {
    constexpr std::int64_t most_rows = 4096;
    constexpr std::int64_t fewest_rows = 64;
    std::vector<TransitionRow> rows;
    std::int64_t wanted = most_rows;
    database_->read([&](sqlite3* connection) {
      Query query(connection, rows_query_, {latest_time_, wanted});
      wanted = std::max(wanted / 2, fewest_rows);
      rows.clear();
      while (query.next())
        rows.push_back(
            {query.integer(0), query.integer(1), query.integer(2), query.integer(3), query.text(4)});
    });
    return rows;
  }

  void add(const TransitionRow& row, std::string& records) {
    constexpr std::size_t most_extra_bytes = std::size_t{96} << 20;
    constexpr std::size_t bytes_an_entry = 80;
    if (row.time <= latest_time_)
      throw InputError(cat("transition ", count_ + 1, ": its timestamp does not rise"));
    latest_time_ = row.time;
    if (row.session != session_) return;
    first_time_ = first_time_.value_or(latest_time_);
    const std::uint64_t time =
        static_cast<std::uint64_t>(latest_time_) - static_cast<std::uint64_t>(*first_time_);
    const std::array<std::pair<std::uint64_t, std::size_t>, 3> fields{
        {{time, btlog::time_bytes}, {row.uid, btlog::uid_bytes}, {row.state, 1}}};
    for (const auto& [number, bytes] : fields) {
      if (number >> 8 * bytes != 0)
        throw InputError(
            cat("transition ", count_ + 1, ": its timestamp, node_uid or state is out of range"));
      append_little_endian(records, number, bytes);
    }
    extra_bytes_ += row.extra.empty() ? 0 : row.extra.size() + bytes_an_entry;
    if (extra_bytes_ > most_extra_bytes)
      throw InputError(cat("its extra_data is past the limit of ", most_extra_bytes >> 20, " MiB"));
    if (!row.extra.empty()) extras_->emplace(count_, row.extra);
    ++count_;
  }

  std::unique_ptr<UnlockedDatabase> database_;
  std::int64_t session_;
  std::shared_ptr<Extras> extras_;
  std::string rows_query_;
  std::string date_;
  std::string head_;
  std::optional<std::int64_t> first_time_;
  std::int64_t latest_time_ = std::numeric_limits<std::int64_t>::min();
  std::int64_t final_time_ = 0;
  bool has_more_ = true;
  std::int64_t count_ = 0;
  std::size_t extra_bytes_ = 0;
};

}  // namespace

DatabaseSession open_database(const std::string& path, const io::ReadOptions& options, Warnings& warnings) {
  auto database = std::make_unique<UnlockedDatabase>(path);
  Names ids;
  Names dated_ids;
  database->read([&](sqlite3* connection) {
    ids.clear();
    dated_ids.clear();
    Query rows(connection, "SELECT session_id, date FROM Definitions ORDER BY session_id DESC LIMIT 10000");
    while (rows.next()) {
      ids.push_back(cat(rows.integer(0)));
      dated_ids.push_back(cat(rows.integer(0), " (", with_broken_utf8_replaced(rows.text(1)), ")"));
    }
  });
  if (ids.empty()) throw InputError("the database has no session");
  const bool is_open_question = options.session.empty() && ids.size() > 1;
  if (is_open_question && options.on_question)
    options.ask({"It has several sessions.", dated_ids, &io::ReadOptions::session}, "--session");
  if (is_open_question)
    warnings.push_back(cat("it has ", ids.size(), " sessions; this is the newest, ", dated_ids[0],
                           ", and --session chooses"));
  const std::string& chosen =
      options.session.empty() ? ids[0] : ids[index_of_name("session", split(options.session, ' ')[0], ids)];
  const auto extras = std::make_shared<Extras>();
  return {std::make_unique<DatabaseFeed>(std::move(database), std::stoll(chosen), extras), extras,
          ids.size() > 1 ? chosen : ""};
}

}  // namespace sandpit::record
