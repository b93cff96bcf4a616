models:
  - name: member_balance
    description: One row for each live member, with their live recharges less their live payments.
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
