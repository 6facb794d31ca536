# Builds the images, bundles and packages for a tag, and attaches them to its release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4

      - name: Take the signing key
        env:
          KEY: ${{ secrets.CABINET_KEY }}
          CERTIFICATE: ${{ secrets.CABINET_CERTIFICATE }}
        run: |
          if [[ -z $KEY || -z $CERTIFICATE ]]; then
            echo "::error::Set the secrets CABINET_KEY and CABINET_CERTIFICATE, as docs/appliance.md says."
            exit 1
          fi
          umask 077
          mkdir "$RUNNER_TEMP/keys"
          printenv KEY >"$RUNNER_TEMP/keys/key.pem"
          printenv CERTIFICATE >"$RUNNER_TEMP/keys/certificate.pem"
          chmod 644 "$RUNNER_TEMP/keys/certificate.pem"

      - name: Make room
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet /opt/ghc

      # The build is made for Debian. It mounts things, so its container is privileged.
      - name: Build
        run: |
          docker run --rm --privileged --volume "$PWD:/cabinet" --workdir /cabinet \
            --volume "$RUNNER_TEMP/keys:/keys:ro" --env CABINET_KEYS=/keys \
            --env "ADDRESS=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" \
            debian:12 bash -ec '
              apt-get -q update
              xargs apt-get -qy install <images/build-packages
              git config --global safe.directory /cabinet
              images/release.sh "$ADDRESS"'

      - name: Attach
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes ""
          gh release upload "$GITHUB_REF_NAME" images/build/release/* --clobber
