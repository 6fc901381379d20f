sectors:
  retail:
    - name: orders
      label: orders
      unit: orders
      sentence: "Customers placed {value} orders."
      source_ids: [orders]
      query: >
        SELECT count(*) AS value FROM orders WHERE month = $period
    - name: revenue
      label: revenue
      unit: USD
      sentence: "Revenue was ${value}."
      source_ids: [orders]
      query: >
        SELECT round(sum(amount), 2) AS value, count(*) AS sample_size
        FROM orders WHERE month = $period
    - name: repeat_rate
      label: repeat purchase rate
      unit: "%"
      sentence: "The repeat purchase rate in {region} was {value}%."
      source_ids: [orders]
      query: >
        SELECT region, 100.0 * avg(is_repeat) AS value, count(*) AS sample_size
        FROM orders WHERE month = $period GROUP BY region

  support:
    - name: tickets
      label: tickets
      unit: tickets
      sentence: "Customers opened {value} tickets by {channel}."
      source_ids: [tickets]
      query: >
        SELECT channel, count(*) AS value FROM tickets
        WHERE opened >= $period_start AND opened < $next_period_start GROUP BY channel
    - name: resolution_time
      label: average resolution time
      unit: hours
      sentence: "The average resolution time for {channel} was {value:.1f} hours."
      source_ids: [tickets]
      query: >
        SELECT channel, round(avg(hours_to_resolve), 6) AS value, count(*) AS sample_size FROM tickets
        WHERE opened >= $period_start AND opened < $next_period_start GROUP BY channel
