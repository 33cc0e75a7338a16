INSERT INTO orders (order_date, customer_id, status) VALUES (LOCALTIMESTAMP, 1 + FLOOR(RAND() * 12435), 'PENDING');

SET @product = CAST(1 + FLOOR(RAND() * 1340) AS INT);
SET @more = CAST(FLOOR(RAND() * 3) AS INT);
INSERT INTO order_items (order_id, product_id, quantity, unit_price)
SELECT (SELECT MAX(order_id) FROM orders), product_id, 1 + FLOOR(RAND() * 4), price
FROM products WHERE product_id BETWEEN @product AND @product + @more;
