# Names hold commas, so they are quoted as in RFC 4180.
schedule: "*/15 * * * *"
import:
  connect: jdbc:h2:mem:retail
  table: products
  num-mappers: 2
  delete-target-dir: true
  warehouse-dir: ../warehouse
