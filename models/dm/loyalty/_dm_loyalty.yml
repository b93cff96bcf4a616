models:
  - name: member_balance
    description: |
      Each member's live recharges less their live payments.

      **Grain:** one row for each live member.

      Try: how much does each tier hold?

      ```sql
      select tier, count(*) as members, sum(balance) as balance
      from dm.member_balance
      group by tier
      ```
    data_tests:
      - strata.unique_key:
          name: member_balance_has_one_row_for_each_member
          arguments: {columns: [member_id]}
    columns:
      - {name: member_id, description: The member's `id` in the loyalty API.}
      - {name: name, description: '{{ doc("loyalty_name") }}'}
      - {name: tier, description: '{{ doc("loyalty_tier") }}'}
      - {name: recharged, description: The sum of the member's live recharges. 0 if there are none.}
      - {name: paid, description: The sum of the member's live payments. 0 if there are none.}
      - {name: balance, description: What was recharged less what was paid. It can be negative.}
