# A query instead of a table, at half past two on weekdays.
schedule: "30 2 * * MON-FRI"
timezone: Europe/Berlin
import:
  connect: jdbc:h2:mem:retail
  query: >
    SELECT category_id, category_name, department_name
    FROM categories JOIN departments USING (department_id)
    ORDER BY category_id
  delete-target-dir: true
  target-dir: ../warehouse/categories
