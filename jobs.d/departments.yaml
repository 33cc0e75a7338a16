schedule: "@daily"
import:
  connect: jdbc:h2:mem:retail
  table: departments
  num-mappers: 1
  delete-target-dir: true
  warehouse-dir: ../warehouse
