version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # misspell has no locale: prose is British, while identifiers follow glTF and the standard library.
    errcheck:
      exclude-functions:
        # There is nowhere to report a failed note, and buffered writers keep their error for Flush.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/sunder/sunder

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  # Several runs may share one checkout.
  allow-parallel-runners: true
