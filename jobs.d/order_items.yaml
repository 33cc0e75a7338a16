# The same for the orders' lines, with tabs and Hive's marker for NULL.
schedule: "*/15 * * * * ?"
import:
  connect: jdbc:h2:mem:retail
  table: order_items
  incremental: append
  check-column: order_item_id
  fields-terminated-by: \t
  null-non-string: \N
  warehouse-dir: ../warehouse
