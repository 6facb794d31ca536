"""A cabinet in public: coins, audits, attract mode, and what the operator has set."""
