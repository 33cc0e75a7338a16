# Adds the new orders every five seconds. Ladle keeps the last value, and a late commit is not missed.
schedule: "*/5 * * * * ?"
import:
  connect: jdbc:h2:mem:retail     # the demo's shop; for yours, add username and password-file
  table: orders
  incremental: append
  check-column: order_id
  target-dir: ../warehouse/orders # relative to this file
