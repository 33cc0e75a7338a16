# A fresh copy every minute, without the e-mail addresses. The old copy stays until the new one is whole.
schedule: "* * * * *"
import:
  connect: jdbc:h2:mem:retail
  table: customers
  columns: [customer_id, city, joined]
  delete-target-dir: true
  warehouse-dir: ../warehouse
