# Fails a pull request whose frames differ from the goldens, and keeps the report.
# Copy it to .github/workflows/, and replace OWNER/foldreel@main with where you get foldreel.
name: Regression frames

on: [pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: OWNER/foldreel@main
      - run: foldreel check scenes/*.json --golden goldens --report report
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: report
          path: report
          include-hidden-files: true
